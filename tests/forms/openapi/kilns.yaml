openapi: 3.1.0
info: {title: Kilns, version: 1.10}
servers:
  - url: https://{region}.kilns.example/v1
    variables:
      region: {default: eu, enum: [us, eu]}
security:
  - token: []
  - key: []
paths:
  /kilns:
    get:
      operationId: listKilns
      tags: [kilns]
      summary: List kilns
      description: Newest first. Stoneware needs a [hot one](https://kilns.example/heat).
      parameters:
        - {name: limit, in: query, example: 5, schema: {type: integer, minimum: 1, maximum: 50, default: 20}}
        - {name: country, in: query, schema: {type: string, enum: [no, se]}}
        - {name: X-Trace, in: header, schema: {type: string, pattern: "^[a-z-]+$"}}
        - name: filter
          in: query
          style: deepObject
          schema: {type: object, properties: {since: {type: string, format: date, example: 2030-01-31}}}
      responses:
        200:
          description: The kilns
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Kiln"}}
    post:
      operationId: addKiln
      tags: [kilns]
      summary: Add a kiln
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Kiln"}
            examples:
              small: {summary: A small kiln, value: {name: Bertha, phases: 3, steps: [{heat: 900.5}]}}
      responses:
        201: {description: Added}
  /kilns/{id}/photo:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
    put:
      tags: [photos]
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                photo: {type: string, format: binary}
                caption: {type: string}
    delete:
      operationId: removePhoto
      tags: [photos]
      deprecated: true
      security: [{login: []}]
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    key: {type: apiKey, in: query, name: api-key}
    login: {type: http, scheme: basic}
  schemas:
    Named:
      required: [name]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string, maxLength: 40, description: As on its *door*.}
    Kiln:
      allOf:
        - $ref: "#/components/schemas/Named"
        - type: object
          properties:
            phases: {type: integer, enum: [1, 3]}
            owner: {anyOf: [{type: string, format: email}, {type: "null"}]}
            tags: {type: array, uniqueItems: true, items: {type: string}}
            steps:
              type: array
              items: {type: object, required: [heat], properties: {heat: {type: number, exclusiveMinimum: 0}}}
            spare: {$ref: "#/components/schemas/Kiln"}
