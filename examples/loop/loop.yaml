apiVersion: compozy.loop/v1
kind: Loop
meta:
  name: repair-build
  description: When a build task fails, mend what broke until the reviewer's score is high enough.

inputs:
  branch: { type: string, required: true }
  build_id: { type: number, required: true }
  task_id: { type: string, required: true }
  fixer: { type: agent, default: mason }

start:
  - kind: manual
  - kind: webhook
    input_mapping:
      branch: "{{ .trigger.payload.ref }}"
      build_id: "{{ .trigger.payload.build }}"
      task_id: "{{ .trigger.payload.task }}"

contract:
  goal: "Make build {{ .inputs.build_id }} of {{ .inputs.branch }} pass."
  definition_of_done: The tests pass, and the reviewer scores the repair 0.9 or more.
  stop_when: best.score >= 0.9 || generation >= 5
  on_done:
    - tool: compozy__notify
      with:
        build: "{{ .inputs.build_id }}"
        text: "{{ .inputs.branch }} is green after {{ .effect.identity.generation }} generations: {{ .effect.links.run }}"

graph:
  nodes:
    - id: build_failed
      class: source
      kind: watch-events
      events:
        - kind: task.run.failed
          filter: event.task_id == inputs.task_id
      produces:
        events: [{ payload: { error: string } }]

    - id: diagnose
      class: action
      kind: run-agent
      params:
        agent: "{{ .inputs.fixer }}"
        prompt: >-
          List what breaks {{ .inputs.branch }}:
          {{- range .nodes.build_failed.output.events }} {{ .payload.error }}.{{ end }}
          {{- with .previous }} The reviewer still objects to {{ join ", " .verdicts.review.blocking_issues }}.{{ end }}
        output_schema:
          faults: [{ file: string, flaky: boolean }]

    - id: each_fault
      class: control
      kind: fan-out
      collection: "{{ .nodes.diagnose.output.faults }}"
      filter: "!fault.flaky"
      bind_as: fault
      max_fan_out: 10

    - id: fix
      class: action
      kind: run-agent
      params:
        agent: "{{ .inputs.fixer }}"
        prompt: >-
          Fix {{ .fault.file }}.
          {{- with .best }} Beat the score {{ .score }} of generation {{ .generation }}.{{ end }}

    - id: fixed
      class: control
      kind: collect

    - id: review
      class: control
      kind: gate
      criteria:
        - id: tests
          type: command
          check: make test BRANCH={{ .inputs.branch | shellQuote }}
        - id: quality
          type: agent-judge
          agent: critic
          rubric: "Score the {{ .nodes.fixed.output.succeeded }} fixes from 0 to 1."
          metric: { direction: maximize }

  edges:
    - { from: build_failed, to: diagnose }
    - { from: diagnose, to: each_fault }
    - { from: each_fault, to: fix }
    - { from: fix, to: fixed }
    - { from: fixed, to: review }
