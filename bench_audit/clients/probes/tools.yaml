# Probes of a tool: its fields replace those of a sound tool, and `without` names one to remove.

no-name: [{without: name}]
tool-name-with-hyphen: [{name: book-ferry}]
tool-name-with-punctuation: [{name: ferry.book}, {name: ferry/book}, {name: book ferry}, {name: 预订_ferry}]
long-tool-name: [{name: book_a_ferry_for_one_passenger_and_one_bicycle_on_the_evening_sailing}]
no-description: [{without: description}]
empty-description: [{description: ""}]
long-description: [{description: "Book a ferry. ", repeat: 80}]
null-field: [{title: null}, {description: null}, {annotations: null}, {outputSchema: null}]
tool-description-not-text: [{description: [Book, a ferry.]}]
no-input-schema: [{without: inputSchema}]
input-not-object:
  - inputSchema: {properties: {route: {type: string}}, required: [route]}
hints: [{annotations: {title: Book a ferry, readOnlyHint: false, destructiveHint: false}}]
hint-not-boolean: [{annotations: {readOnlyHint: "false"}}, {annotations: {readOnlyHint: null}}]
meta: [{_meta: {com.example/team: harbour}}]
icons: [{icons: [{src: "https://example.com/ferry.png", sizes: [48x48], theme: dark}]}]
icon-sizes-not-a-list: [{icons: [{src: "https://example.com/ferry.png", sizes: 48x48}]}]
unknown-icon-theme: [{icons: [{src: "https://example.com/ferry.png", theme: sepia}]}]
unknown-task-support: [{execution: {taskSupport: sometimes}}]

output-schema:
  - outputSchema: {type: object, properties: {ticket: {type: string}}}
  - outputSchema: {type: object, properties: {seat: {type: array, items: [{type: string}, {type: integer}]}}}
  - outputSchema: {type: object, properties: {}, $defs: {Spare: {$ref: "#/$defs/Lost"}}}
  - outputSchema: {type: object, properties: {}, $schema: "https://json-schema.org/draft/2020-12/schema"}
output-not-object:
  - outputSchema: {type: array, items: {type: string}}
  - outputSchema: {properties: {ticket: {type: string}}}
output-property-not-a-schema: [{outputSchema: {type: object, properties: {ticket: []}}}]
output-broken-ref: [{outputSchema: {type: object, properties: {ticket: {$ref: "#/$defs/Lost"}}}}]
output-with-id: [{outputSchema: {type: object, id: ticket, properties: {}}}]
output-nullable-without-type: [{outputSchema: {type: object, properties: {ticket: {nullable: true}}}}]
output-boolean-bound:
  - outputSchema: {type: object, properties: {fare: {type: number, minimum: 0, exclusiveMinimum: true}}}

# Probes of a list: `tools` are completed as above, and the other fields are those of the listing.
later-page: [{tools: [{}, {name: cancel_ferry}], first_page_size: 1}]
null-cursor: [{tools: [{}], has_null_cursor: true}]
no-tools-capability: [{tools: [{}], protocol: {transport: stdio, handshakes: [initialize], capabilities: {}}}]
new-handshake-only:
  - {tools: [{}], protocol: {transport: stdio, handshakes: [server/discover], capabilities: {tools: {}}}}
repeated-name: [{tools: [{}, {description: Book a ferry for a group.}]}]
name-reused: [{tools: [{}, {inputSchema: {type: object, properties: {day: {type: string}}, required: [day]}}]}]
definitions-share-a-name:
  - tools:
      - inputSchema:
          type: object
          properties: {trip: {$ref: "#/$defs/Trip"}}
          required: [trip]
          $defs: {Trip: {type: object, properties: {pier: {type: string}}, required: [pier]}}
      - name: cancel_ferry
        inputSchema:
          type: object
          properties: {trip: {$ref: "#/$defs/Trip"}}
          required: [trip]
          $defs: {Trip: {type: object, properties: {ticket: {type: string}}, required: [ticket]}}
