openapi: 3.1.0
info: {title: Kilns, version: "1"}
paths:
  /kilns/{name}:
    get:
      operationId: find
      parameters:
        - {name: name, in: path, required: true, schema: {type: string, minLength: 1}}
        - {name: q, in: query, required: true, allowEmptyValue: true, schema: {type: string}}
        - {name: short, in: query, schema: {type: string, maxLength: 2}}
        - {name: limit, in: query, schema: {type: integer, maximum: 100}}
        - {name: cone, in: query, schema: {type: integer, enum: [6, 10]}}
        - {name: lit, in: query, schema: {type: boolean}}
        - {name: fuel, in: query, schema: {enum: [gas, ""]}}
        - {name: tags, in: query, schema: {type: array, items: {type: string}}}
        - {name: where, in: query, content: {application/json: {schema: {type: [object, "null"]}}}}
  /kilns:
    put:
      operationId: replace
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Kiln"}}}
    patch:
      operationId: change
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema:
              type: object
              additionalProperties: false
              properties:
                title: {type: [string, "null"]}
                due: {type: [string, "null"], format: date}
                owner: {type: [string, "null"], format: email}
                cone: {anyOf: [{type: integer, enum: [6, 10]}, {type: "null"}]}
                glaze: {enum: [ash, "", null]}
                lit: {type: [boolean, "null"]}
                tags: {type: [array, "null"], items: {type: [string, "null"]}}
                size: {type: [object, "null"], properties: {width: {type: [number, "null"]}}}
  /firings:
    post:
      operationId: fire
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [schedule]
              properties:
                schedule:
                  oneOf:
                    - {type: object, required: [preset], properties: {preset: {enum: [bisque, glaze]}}}
                    - {type: array, items: {type: number}}
                    - {type: string}
                step: {$ref: "#/components/schemas/Step"}
                labels: {type: object, additionalProperties: {type: string}}
                either: {type: [string, boolean]}
                anything: {}
    put:
      operationId: replace-all
      requestBody:
        required: true
        content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Step"}}}}
  /orders:
    post:
      operationId: order
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: "#/components/schemas/Order"}
    put:
      operationId: order-in-parts
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {$ref: "#/components/schemas/Order"}
  /log:
    post:
      operationId: log
      requestBody: {required: true, content: {text/plain: {schema: {type: string}}}}
components:
  schemas:
    Kiln:
      type: object
      required: [name, owner, shelves]
      properties:
        name: {type: string}
        suffix: {type: string, default: kiln}
        initials: {type: string, maxLength: 2}
        owner: {type: [string, "null"]}
        page: {type: string, format: uri}
        built: {type: string, format: date-time}
        volume: {type: number, exclusiveMinimum: 0}
        tags: {type: array, uniqueItems: true, items: {type: string}}
        shelves:
          type: array
          items: {type: object, properties: {height: {type: integer}, label: {type: string}}}
    Step:
      type: object
      properties: {degrees: {type: integer}, note: {type: string}, next: {$ref: "#/components/schemas/Step"}}
    Order:
      type: object
      additionalProperties: false
      required: [address]
      properties:
        address: {type: string}
        remark: {type: string}
        bags: {type: integer}
        express: {type: boolean}
        clays: {type: array, items: {type: string}}
