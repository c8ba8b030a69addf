# Creates an account and greets its owner.
name: welcome-user
input_schema:
  type: object
  properties:
    email: { type: string }
    name: { type: string }
  required: [email]

tasks:
  - id: welcome
    action:
      type: fetch
      url: https://accounts.example/users
      body:
        email: "$: input.email"
        greeting: "Welcome, ${input.name ?? input.email}!"
      responses:
        200:
          type: object
          properties:
            id: { type: string }
            note: { type: string }
          required: [id]
    output: "$: self.result"
    switch: end

output:
  user_id: "$: outputs.welcome.id"
