- case: eleven levels
  tool:
    inputSchema:
      type: object
      properties: {next: {$ref: '#/$defs/L2'}}
      $defs:
        L2: {type: object, properties: {next: {$ref: '#/$defs/L3'}}}
        L3: {type: object, properties: {next: {$ref: '#/$defs/L4'}}}
        L4: {type: object, properties: {next: {$ref: '#/$defs/L5'}}}
        L5: {type: object, properties: {next: {$ref: '#/$defs/L6'}}}
        L6: {type: object, properties: {next: {$ref: '#/$defs/L7'}}}
        L7: {type: object, properties: {next: {$ref: '#/$defs/L8'}}}
        L8: {type: object, properties: {next: {$ref: '#/$defs/L9'}}}
        L9: {type: object, properties: {next: {$ref: '#/$defs/L10'}}}
        L10: {type: object, properties: {next: {$ref: '#/$defs/L11'}}}
        L11: {type: object, properties: {next: {$ref: '#/$defs/L12'}}}
        L12: {type: string}
  clients: [openai-strict]
  findings:
    - {pointer: '/inputSchema'}

- case: ten levels
  tool:
    inputSchema:
      type: object
      properties: {next: {$ref: '#/$defs/L2'}}
      $defs:
        L2: {type: object, properties: {next: {$ref: '#/$defs/L3'}}}
        L3: {type: object, properties: {next: {$ref: '#/$defs/L4'}}}
        L4: {type: object, properties: {next: {$ref: '#/$defs/L5'}}}
        L5: {type: object, properties: {next: {$ref: '#/$defs/L6'}}}
        L6: {type: object, properties: {next: {$ref: '#/$defs/L7'}}}
        L7: {type: object, properties: {next: {$ref: '#/$defs/L8'}}}
        L8: {type: object, properties: {next: {$ref: '#/$defs/L9'}}}
        L9: {type: object, properties: {next: {$ref: '#/$defs/L10'}}}
        L10: {type: object, properties: {next: {$ref: '#/$defs/L11'}}}
        L11: {type: string}
  clients: [openai-strict]
  findings: []
