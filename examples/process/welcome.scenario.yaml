description: A user without a name is greeted by their address.
definition: welcome-user
input: { email: ada@example.com }
answers:
  welcome: [{ result: { id: u-1 } }]
expect:
  output: { user_id: u-1 }
  actions:
    welcome: [{ body: { greeting: "Welcome, ada@example.com!" } }]
