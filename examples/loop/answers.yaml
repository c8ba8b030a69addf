build_failed:
  events: [{ payload: { error: 2 tests fail } }]
diagnose:
  faults:
    - { file: login.ts, flaky: false }
    - { file: clock.ts, flaky: true }
