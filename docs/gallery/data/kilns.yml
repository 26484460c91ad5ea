openapi: 3.1.0
info:
  title: Kiln API
  version: "1.0"
  description: Keeps track of a pottery studio's kilns, and of how they were fired.
servers: [{url: /api}]
security: [{token: []}]
tags:
  - {name: Kilns, description: "Each kiln has a fuel, a highest temperature and a firing schedule."}
  - {name: Logs, description: A kiln's controller writes a log during each firing.}

paths:
  /kilns:
    get:
      operationId: listKilns
      tags: [Kilns]
      summary: List kilns
      description: Lists the studio's kilns, the oldest first.
      parameters:
        - {name: fuel, in: query, description: Only kilns that use this fuel., schema: {$ref: "#/components/schemas/Fuel"}}
        - {name: limit, in: query, description: The most kilns to list., schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
      responses:
        "200":
          description: The kilns.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Kiln"}}}}
    post:
      operationId: createKiln
      tags: [Kilns]
      summary: Add a kiln
      description: Adds a kiln with its firing schedule. No step may be hotter than the kiln's `max_temp`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Kiln"}
            examples:
              bisque:
                summary: Bisque firing
                value: {name: Biscuit, fuel: electric, max_temp: 1100, schedule: [{temp: 95, hold: 120}, {temp: 1000, hold: 10}]}
              tooHot:
                summary: Too hot for the kiln
                value: {name: Raku, fuel: gas, max_temp: 1000, schedule: [{temp: 600, hold: 0}, {temp: 1240, hold: 15}]}
      responses:
        "201":
          description: The new kiln.
          content: {application/json: {schema: {$ref: "#/components/schemas/Kiln"}}}
        "422": {description: A step is too hot.}

  /kilns/{id}:
    parameters: [$ref: "#/components/parameters/Id"]
    get:
      operationId: getKiln
      tags: [Kilns]
      summary: Get a kiln
      description: Reads one kiln, with its firing schedule.
      responses:
        "200":
          description: The kiln.
          content: {application/json: {schema: {$ref: "#/components/schemas/Kiln"}}}
        "404": {description: There is no such kiln.}
    delete:
      operationId: deleteKiln
      tags: [Kilns]
      summary: Delete a kiln
      description: Deletes a kiln and its logs. This **cannot be undone**.
      responses:
        "204": {description: The kiln is gone.}

  /kilns/{id}/logs:
    parameters: [$ref: "#/components/parameters/Id"]
    post:
      operationId: uploadLog
      tags: [Logs]
      summary: Upload a firing log
      description: Stores the log that a kiln's controller wrote during one firing.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [log]
              properties:
                log: {type: string, format: binary, description: A CSV file of times and temperatures.}
                note: {type: string, description: How the firing went.}
      responses:
        "201": {description: The log's name and size.}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    Id: {name: id, in: path, required: true, description: The kiln's number., schema: {type: integer, minimum: 1}, example: 1}
  schemas:
    Fuel: {type: string, enum: [electric, gas, wood]}
    Kiln:
      type: object
      required: [name, fuel, max_temp]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string, maxLength: 40, description: What the studio calls it.}
        fuel: {$ref: "#/components/schemas/Fuel", description: What heats it.}
        max_temp: {type: integer, minimum: 600, maximum: 1400, description: "The hottest that it gets, in °C."}
        schedule:
          type: array
          maxItems: 8
          description: The steps of its usual firing.
          items:
            type: object
            required: [temp]
            properties:
              temp: {type: integer, minimum: 20, description: "The temperature to reach, in °C."}
              hold: {type: integer, minimum: 0, description: Minutes to stay there.}
