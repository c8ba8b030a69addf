# Values are templates, and conditions are CEL.
apiVersion: compozy.loop/v1
kind: Loop
meta: { name: mend-branch }
inputs:
  branch: { type: string, required: true }
  attempts: { type: number, default: 5 }
contract:
  goal: "Make the tests of {{ .inputs.branch }} pass."
  definition_of_done: No test fails.
  stop_when: size(nodes.diagnose.output.files) == 0 || generation >= inputs.attempts
graph:
  nodes:
    - id: diagnose
      class: action
      kind: run-agent
      params:
        agent: scout
        prompt: "List what breaks {{ .inputs.branch }}."
        output_schema: { files: [string] }
    - id: fix
      class: action
      kind: run-agent
      params:
        agent: mason
        prompt: 'Fix {{ join " and " .nodes.diagnose.output.files }}.'
  edges:
    - { from: diagnose, to: fix }
