description: Only the fault that is not flaky is sent to be fixed.
definition: repair-build
input: { branch: fix/login, build_id: 9007199254740993, task_id: task-7 }
answers:
  build_failed:
    events: [{ payload: { error: 2 tests fail } }]
  diagnose:
    faults: [{ file: login.ts, flaky: false }, { file: clock.ts, flaky: true }]
expect:
  status: completed
  actions:
    fix: [{ params: { prompt: Fix login.ts. } }]
    contract.stop_when: [{ decision: false }]
