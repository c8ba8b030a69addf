name: label
input_schema:
  properties: { id: { type: string } }
  required: [id
tasks:
  - id: price
    action:
      type: child
      <<: "$process: ./price.genroc.yaml"
    outp
    switch: next
  - id: print
    only_once: yes
    output:
      zip: 02134
      label: order #${input.id}
      total: $: outputs.price.total + input.idd
      note: "for ${input.id}
    switch: end
