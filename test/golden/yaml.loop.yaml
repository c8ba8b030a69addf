apiVersion: compozy.loop/v1
kind: Loop
meta: { name: triage }
inputs:
  ref: { type: string, required: yes }
  since: { type: string, default: 2024-01-02 }
  own
contract:
  goal: {{ .inputs.ref }}
  definition_of_done: "Ask {{ .inputs.owner }}.
  stop_when: inputs.ref == 'PR #4'
graph:
  nodes:
    - id: read
      class: action
      kind: run-agent
      params:
        agent: reader
        prompt: "Read {{ .inputs.reff }}."
