# openapi-core misreads spaceDelimited, and numbers in a multipart body, so neither is here.
openapi: 3.0.3
info: {title: Glazes, version: "1"}
servers: [{url: "https://glazes.example/v1"}]
security: [{key: []}]
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
    inQuery: {type: apiKey, in: query, name: api-key}
    bearer: {type: http, scheme: bearer}
    basic: {type: http, scheme: basic}
  schemas:
    Cones: {type: array, minItems: 1, maxItems: 4, items: {type: integer, minimum: 1, maximum: 14}}
    Colour:
      type: object
      required: [red, green]
      properties: {red: {type: integer}, green: {type: integer}}
    Named:
      type: object
      required: [id, name]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string, minLength: 2, maxLength: 20}
    Glaze:
      allOf:
        - $ref: "#/components/schemas/Named"
        - type: object
          required: [maker, parts]
          properties:
            maker: {type: string, nullable: true}
            "@kind": {type: string, enum: [matte, gloss]}
            cone: {type: integer, enum: [6, 10]}
            safe: {type: boolean}
            code: {type: string, pattern: "^[A-Z]{2}-[0-9]+$"}
            tested: {type: string, format: date}
            cones: {$ref: "#/components/schemas/Cones"}
            colour: {$ref: "#/components/schemas/Colour"}
            parts:
              type: array
              minItems: 1
              maxItems: 3
              items:
                type: object
                additionalProperties: false
                required: [share]
                properties:
                  share: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 100}
                  tags: {type: array, uniqueItems: true, maxItems: 3, items: {type: string, enum: [a, b, c]}}
paths:
  /glazes:
    get:
      operationId: listGlazes
      summary: List glazes.
      security: [{inQuery: []}]
      parameters:
        - {name: q, in: query, schema: {type: string, maxLength: 30}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 50, default: 20}}
        - {name: safe, in: query, schema: {type: boolean}}
        - {name: cone, in: query, schema: {$ref: "#/components/schemas/Cones"}}
        - {name: commas, in: query, explode: false, schema: {$ref: "#/components/schemas/Cones"}}
        - {name: pipes, in: query, style: pipeDelimited, explode: false, schema: {$ref: "#/components/schemas/Cones"}}
        - {name: colour, in: query, style: deepObject, explode: true, schema: {$ref: "#/components/schemas/Colour"}}
        - name: near
          in: query
          content: {application/json: {schema: {$ref: "#/components/schemas/Colour"}}}
        - {name: X-Cones, in: header, schema: {$ref: "#/components/schemas/Cones"}}
      responses: {200: {description: The glazes.}}
    post:
      operationId: addGlaze
      summary: Add a glaze.
      security: [{bearer: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Glaze"}}}
      responses: {200: {description: Added.}}
    put:
      operationId: replaceGlazes
      summary: Replace all glazes.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: array, minItems: 1, maxItems: 3, items: {$ref: "#/components/schemas/Named"}}
      responses: {200: {description: Replaced.}}
  /glazes/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string, pattern: "^[a-z]+$"}}]
    patch:
      operationId: renameGlaze
      summary: Rename a glaze.
      security: [{basic: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Named"}}}
      responses: {200: {description: Renamed.}}
    delete:
      operationId: deleteGlaze
      summary: Delete a glaze.
      parameters: [{name: force, in: query, schema: {type: boolean}}]
      responses: {200: {description: Deleted.}}
  /firings/{cones}:
    get:
      operationId: listFirings
      summary: List the firings to some cones.
      parameters: [{name: cones, in: path, required: true, schema: {$ref: "#/components/schemas/Cones"}}]
      responses: {200: {description: The firings.}}
  /orders:
    post:
      operationId: order
      summary: Order glazes.
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [litres]
              properties:
                litres: {type: integer, minimum: 1}
                note: {type: string}
                cones: {$ref: "#/components/schemas/Cones"}
      responses: {200: {description: Ordered.}}
  /tiles:
    post:
      operationId: addTile
      summary: Add a photo of a test tile.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [photo, cone]
              properties:
                photo: {type: string, format: binary}
                cone: {type: string, enum: ["06", "6"]}
      responses: {200: {description: Added.}}
    put:
      operationId: describeTiles
      summary: Describe the test tiles.
      requestBody:
        required: true
        content: {text/plain: {schema: {type: string, minLength: 1}}}
      responses: {200: {description: Described.}}
