openapi: 3.1.0
info: {title: Kilns, version: "1"}
servers: [{url: "https://api.example/v1"}, {url: "https://test.api.example/v1"}]
security: [{token: []}]
paths:
  /kilns:
    get:
      operationId: listKilns
      summary: List the kilns.
      parameters:
        - {name: q, in: query, required: true, allowEmptyValue: true, schema: {type: string, maxLength: 40}}
        - {name: limit, in: query, schema: {type: [integer, string], maximum: 100, pattern: "^\\d+$"}, example: 5}
        - {name: fuel, in: query, schema: {type: string, enum: [gas, wood], default: gas}}
        - {name: tags, in: query, explode: false, schema: {type: array, uniqueItems: true, items: {type: string}}}
        - {name: since, in: query, schema: {type: string, format: date-time}}
        - name: size
          in: query
          style: deepObject
          schema: {type: object, properties: {least: {type: number, exclusiveMinimum: 0}}}
        - {name: where, in: query, content: {application/json: {schema: {type: object}}}}
        - {name: X-Request-Id, in: header, schema: {type: string, format: uuid}}
    post:
      operationId: addKiln
      summary: Add a kiln.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Kiln"}
            example: {name: Anagama, fuel: wood, owner: null, shelves: [{height: 20}]}
  /kilns/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer, minimum: 1}}]
    patch:
      operationId: changeKiln
      summary: Change a kiln.
      requestBody:
        content:
          application/merge-patch+json:
            schema:
              type: object
              additionalProperties: false
              properties:
                title: {type: string, minLength: 1}
                due: {type: [string, "null"], format: date}
                cone: {anyOf: [{type: integer, enum: [6, 10]}, {type: "null"}]}
                glaze: {enum: [ash, salt, null]}
                lit: {type: [boolean, "null"]}
    put:
      operationId: replaceKiln
      summary: Replace a kiln.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, kind]
              properties: {id: {type: integer}, kind: {const: kiln}, agreed: {const: true}}
    delete: {operationId: removeKiln, summary: Remove a kiln.}
  /firings:
    post:
      operationId: fire
      summary: Start a firing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [schedule]
              properties:
                schedule: {$ref: "#/components/schemas/Schedule"}
                step: {$ref: "#/components/schemas/Step"}
                labels: {type: object, additionalProperties: {type: string}}
                point: {type: array, prefixItems: [{type: number}, {type: number}]}
                either: {type: [string, boolean]}
                anything: {}
    put:
      operationId: replaceFirings
      summary: Replace the firings.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: array, minItems: 1, items: {type: object, properties: {cone: {type: integer}}}}
  /pots:
    post:
      operationId: addPot
      summary: Add a pot.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Pot"}}}
  /orders:
    post:
      operationId: order
      summary: Order clay.
      security: [{basic: []}]
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              oneOf:
                - {type: object, properties: {bag: {type: string, enum: [small, medium]}, password: {type: string}}}
                - {type: object, properties: {bag: {type: string, enum: [medium, large]}, pallets: {type: integer}}}
  /photos:
    post:
      operationId: addPhoto
      summary: Add a photo.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                photo: {type: string, contentMediaType: image/png}
                original: {}
                caption: {type: string}
                place: {type: object, properties: {town: {type: string}}}
            encoding: {place: {contentType: application/xml}}
  /logs:
    $ref: "#/components/pathItems/Logs"
    parameters: [{name: dry, in: query, schema: {type: boolean}}]
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    basic: {type: http, scheme: basic}
  pathItems:
    Logs:
      post:
        operationId: addLog
        summary: Add to the log.
        requestBody: {required: true, content: {text/plain: {schema: {type: string}}}}
  schemas:
    Kiln:
      type: object
      description: An oven for clay.
      required: [name, fuel, owner]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string, pattern: "^[A-Z]", maxLength: 30, description: What the potters call it.}
        suffix: {type: string, default: kiln}
        notes: {type: string}
        town: {type: string}
        fuel: {type: string, enum: [gas, wood]}
        owner: {type: [string, "null"], format: email}
        page: {type: string, format: uri}
        code: {type: string, pattern: "^([a-z0-9]+-?)+$"}
        volume: {type: number, exclusiveMinimum: 0, maximum: 900}
        bricks: {type: integer, multipleOf: 10, minimum: 5}
        tags: {type: array, uniqueItems: true, maxItems: 5, items: {type: string, enum: [hot, large]}}
        shelves:
          type: array
          items: {type: object, required: [height], properties: {height: {type: integer}, serial: {type: string, format: uuid}}}
    Schedule:
      description: How the heat rises.
      oneOf:
        - {type: object, required: [preset], properties: {preset: {enum: [bisque, glaze]}}}
        - {type: array, items: {type: number}}
    Step:
      type: object
      properties: {degrees: {type: integer}, next: {$ref: "#/components/schemas/Step"}}
    Pot:
      type: object
      required: [shape]
      properties: {shape: {type: string}}
      discriminator: {propertyName: shape, mapping: {jug: "#/components/schemas/Jug"}}
    Jug:
      allOf: [{$ref: "#/components/schemas/Pot"}, {properties: {litres: {type: number}}}]
