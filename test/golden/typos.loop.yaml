apiVersion: compozy.loop/v1
kind: Loop
meta: { name: review }
inputs:
  topic: { type: string, required: true }
  rounds: { type: number, default: three }
contract:
  goal: "Review {{ .inputs.topik }}."
  definition_of_done: The review exists.
  stop_when: generation + 1
graph:
  nodes:
    - id: read
      class: action
      kind: run-agent
      params:
        agent: reader
        prompt: "Read about {{ .inputs.topic }}."
        output_schema: { summary: string }
    - id: write
      class: action
      kind: run-agent
      params:
        agent: writer
        prompt: |
          Expand this:
          {{ .nodes.read.output.sumary }}
    - id: publish
      class: action
      kind: run-agnet
  edges:
    - { from: read, to: write }
    - { from: write, to: publish }
