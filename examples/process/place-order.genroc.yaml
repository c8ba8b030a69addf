# Reserves stock, charges the card at most once, then polls until the parcel has left.
name: place-order
input_schema:
  type: object
  properties:
    order_id: { type: integer }
    sku: { type: string }
    price: { type: number }
    quantity: { type: integer, minimum: 1, default: 1 }
    coupon: { type: string }
  required: [order_id, sku, price]

config_schema:
  type: object
  properties:
    shop_url: { type: string, default: "https://shop.example" }
    # A real process would require this, and read it from GENROC_PLACE_ORDER_TOKEN.
    token: { type: string, secret: true, default: demo-token }

tasks:
  - id: reserve
    action:
      type: fetch
      url: "${config.shop_url}/stock/${input.sku}/holds"
      body:
        quantity: "$: input.quantity"
      responses:
        201:
          type: object
          properties:
            hold: { type: string }
          required: [hold]
        409: { $ref: "#/$defs/refusal" }
      timeout: 5s
    on_error:
      - code: [http.409]
        raise:
          code: out_of_stock
          message: "cannot hold ${input.sku}: ${error.data.reason}"
      - code: ["http.5%", "pre.%"]
        retry: { retries: 3, delay: 2s }
    output:
      hold: "$: self.result.hold"
      total: "$: input.price * input.quantity"
    switch: next

  - id: charge
    only_once: true
    action:
      type: fetch
      url: "${config.shop_url}/charges"
      headers:
        authorization: "Bearer ${config.token}"
      body:
        order: "$: input.order_id"
        amount: "$: outputs.reserve.total"
        coupon: "$: input.coupon"
      # The coupon is optional here, so its key is left out when the order has none.
      body_schema:
        type: object
        properties:
          order: { type: integer }
          amount: { type: number }
          coupon: { type: string }
        required: [order, amount]
      responses:
        402: { $ref: "#/$defs/refusal" }
    on_error:
      - code: [http.402]
        goto: $release
      - code: ["pre.%"]
        retry: 2
    switch: next

  - id: track
    action:
      type: fetch
      method: get
      url: "${config.shop_url}/orders/${input.order_id}/parcel"
      responses:
        200:
          type: object
          properties:
            tracking: { type: string }
    output:
      tracking: "$: self.result.tracking"
      polls: "$: (self.previous.polls ?? 0) + 1"
    switch:
      - case: "self.output.tracking != null"
        goto: end
      - case: "self.output.polls < 48"
        goto: next
      - raise:
          code: not_shipped
          message: "no parcel after ${self.output.polls} polls"

  - id: wait
    action: { type: delay, for: 1h }
    switch: $track

  - id: release
    action:
      type: fetch
      method: delete
      url: "${config.shop_url}/holds/${outputs.reserve.hold}"
    switch:
      - raise:
          code: declined
          message: "the card was declined: ${last_error.data.reason}"

output:
  total: "$: outputs.reserve.total"
  # The only ending has proved that there is a tracking number, so it needs no fallback.
  link: "https://parcels.example/${outputs.track.tracking}"

$defs:
  refusal:
    type: object
    properties:
      reason: { type: string }
    required: [reason]
