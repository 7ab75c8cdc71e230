# Probes of a subschema. Each feature has one or more examples: the first is tried in every place where its detector
# sees it, and the rest as a parameter. `$defs` and `definitions` in an example move to the root.
# A feature stands after those that its example also has, so that the simplest one is blamed for a result.

string: [{type: string}]
number-or-boolean: [{type: integer}, {type: number}, {type: boolean}]
null-type: [{type: "null"}]
no-type: [{title: Anything}, {}]
unknown-type: [{type: int}]
any-type: [{type: any}]
boolean-schema: [true]
not-a-schema: [string]
nullable-string-list: [{type: [string, "null"]}, {type: ["null", string]}]
nullable-type-list: [{type: [integer, "null"]}, {type: [boolean, "null"]}]
null-first-type-list: [{type: ["null", integer]}]
mixed-type-list: [{type: [string, number]}, {type: [string, number, boolean, "null"]}]

string-enum: [{type: string, enum: [deck, cabin]}, {enum: [deck, cabin]}, {type: string, enum: [deck]}]
non-string-enum: [{type: integer, enum: [1, 2]}, {type: number, enum: [0.5, 1]}, {type: boolean, enum: [true]}]
enum-with-null: [{type: string, enum: [deck, null]}]
empty-enum: [{type: string, enum: []}]
enum-on-array: [{type: array, items: {type: string}, enum: [deck, cabin]}]
const: [{type: string, const: deck}]
const-without-type: [{const: deck}]

common-format:
  - {type: string, format: date-time}
  - {type: string, format: date}
  - {type: string, format: duration}
  - {type: string, format: uri}
  - {type: string, format: uuid}
  - {type: string, format: ipv4}
  - {type: string, format: binary}
  - {type: string, format: json}
  - {type: integer, format: int64}
  - {type: number, format: double}
email-format: [{type: string, format: email}]
other-format: [{type: string, format: url}, {type: string, format: uri-reference}, {type: integer, format: uint32}]
format-of-another-type: [{type: string, format: int64}, {type: number, format: int32}]
pattern-with-lookaround: [{type: string, pattern: "^(?!0)[0-9]+$"}, {type: string, pattern: '^(.)\1$'}]
bound-not-a-number: [{type: string, minimum: "2026-01-01"}]
description: [{type: string, description: The name of the pier.}]
description-not-text: [{type: string, description: [The name, of the pier.]}]
required-as-flag: [{type: string, required: true}, {type: string, required: false}]

pattern: [{type: string, pattern: "^[A-Z]{3}$"}]
bounds: [{type: integer, minimum: 1, maximum: 9}, {type: number, minimum: 0.5}]
exclusive-bounds: [{type: number, exclusiveMinimum: 0}, {type: number, minimum: 0, exclusiveMinimum: true}]
multiple-of: [{type: integer, multipleOf: 5}]
length: [{type: string, minLength: 1, maxLength: 20}]
default: [{type: string, default: deck}, {type: string, default: null}, {type: integer, default: "two"}]
examples: [{type: string, examples: [deck]}, {type: string, example: deck}]
title: [{type: string, title: Pier}]
usage-flags: [{type: string, deprecated: true, writeOnly: true}]
content-encoding: [{type: string, contentEncoding: base64, contentMediaType: image/png}]
dialect: [{type: string, $schema: "http://json-schema.org/draft-07/schema#", $comment: Checked by the server.}]

array: [{type: array, items: {type: string}}]
array-without-items: [{type: array}]
tuple-as-prefix-items: [{type: array, prefixItems: [{type: number}, {type: number}]}]
tuple-as-items: [{type: array, items: [{type: number}, {type: number}]}]
array-in-type-list: [{type: [array, "null"], items: {type: string}}]
item-count: [{type: array, items: {type: string}, minItems: 1, maxItems: 4, uniqueItems: true}]

nested-object: [&pier {type: object, properties: {pier: {type: string}}, required: [pier]}]
described-object:
  - {type: object, description: Where to board., properties: {pier: {type: string}}, required: [pier]}
boolean-additional-properties:
  - {type: object, properties: {pier: {type: string}}, required: [pier], additionalProperties: false}
  - {type: object, properties: {pier: {type: string}}, required: [pier], additionalProperties: true}
free-form-object: [{type: object}, {type: object, properties: {}}]
described-empty-object: [{type: object, description: The request., properties: {}}]
map-of-anything: [{type: object, additionalProperties: true}]
map-of-empty-schema: [{type: object, additionalProperties: {}}]
typed-map: [{type: object, additionalProperties: {type: string}}]
closed-empty-object: [{type: object, properties: {}, additionalProperties: false}]
root-without-properties: [{type: object}]
properties-not-a-map: [{type: object, properties: [pier]}]
key-limits: [{type: object, additionalProperties: {type: string}, propertyNames: {type: string}, maxProperties: 3}]
condition: [{type: string, if: {const: deck}, then: {minLength: 1}}]
negation: [{type: string, not: {const: deck}}]

nullable: [{anyOf: [{type: string}, {type: "null"}]}]
described-nullable: [{anyOf: [{type: string}, {type: "null"}], description: The name of the pier.}]
union: [{anyOf: [{type: string}, {type: integer}]}]
union-of-objects:
  - anyOf: [{$ref: "#/$defs/Pier"}, {$ref: "#/$defs/Day"}]
    $defs: {Pier: *pier, Day: {type: object, properties: {day: {type: string}}, required: [day]}}
union-of-values: [{anyOf: [{type: string, enum: [deck]}, {type: string, enum: [cabin]}]}]
nullable-union: [{anyOf: [{type: string}, {type: integer}, {type: "null"}]}]
one-of: [{oneOf: [{type: string}, {type: integer}]}]
one-of-beside-type:
  - {type: object, properties: {day: {type: string}}, required: [day], oneOf: [*pier]}
any-of-beside-type:
  - {type: object, properties: {day: {type: string}}, required: [day], anyOf: [*pier]}
either-required:
  - type: object
    properties: {pier: {type: string, default: North}, ship: {type: string, default: Tern}}
    anyOf: [{required: [pier]}, {required: [ship]}]
all-of-one: [{allOf: [{$ref: "#/$defs/Pier"}], $defs: {Pier: *pier}}]
all-of-objects: [{allOf: [*pier, {type: object, properties: {day: {type: string}}, required: [day]}]}]
all-of-scalars: [{allOf: [{type: number, minimum: 1}, {type: number, maximum: 9}]}]

ref-to-defs: [{$ref: "#/$defs/Pier", $defs: {Pier: *pier}}]
described-ref: [{$ref: "#/$defs/Pier", description: Where to board., $defs: {Pier: *pier}}]
ref-to-definitions:
  - {$ref: "#/definitions/Pier", definitions: {Pier: *pier}}
ref-to-property: [{$ref: "#/properties/route"}]
recursion:
  - type: object
    properties: {leg: {$ref: "#/$defs/Leg"}}
    required: [leg]
    $defs:
      Leg: {type: object, properties: {then: {type: array, items: {$ref: "#/$defs/Leg"}}}, required: [then]}
ref-to-later-definition:
  - type: object
    properties: {leg: {$ref: "#/$defs/Leg"}}
    required: [leg]
    $defs:
      Leg: {type: object, properties: {start: {$ref: "#/$defs/Pier"}}, required: [start]}
      Pier: *pier
broken-ref: [{$ref: "#/$defs/Lost"}, {$ref: "https://example.com/pier.json"}]

# Features of a property. The example is the object that holds it.
optional: [{type: object, properties: {pier: {type: string, default: North}}}]
optional-without-default:
  - {type: object, properties: {pier: {type: string}}}
  - {type: object, properties: {pier: {type: string}, day: {type: string}}, required: [day]}
optional-and-nullable:
  - {type: object, properties: {pier: {anyOf: [{type: string}, {type: "null"}], default: null}}}
  - {type: object, properties: {pier: {type: string, nullable: true}}}
required-with-default: [{type: object, properties: {pier: {type: string, default: North}}, required: [pier]}]
required-with-nullable-keyword:
  - {type: object, properties: {pier: {type: string, nullable: true}}, required: [pier]}
name-with-underscore: [{type: object, properties: {_id: {type: string}}, required: [_id]}]
name-of-pydantic-setting: [{type: object, properties: {model_config: {type: string}}, required: [model_config]}]
name-of-keyword:
  - type: object
    properties: {type: {type: string}, title: {type: string}, format: {type: string}, from: {type: string}}
    required: [type, title, format, from]
  - type: object
    properties: {properties: {type: string}, items: {type: string}, default: {type: string}, schema: {type: string}}
    required: [properties, items, default, schema]
name-with-punctuation:
  - {type: object, properties: {pier-name: {type: string}, $top: {type: string}}, required: [pier-name, $top]}
  - {type: object, properties: {"page[size]": {type: string}, 码头: {type: string}}, required: ["page[size]", 码头]}
