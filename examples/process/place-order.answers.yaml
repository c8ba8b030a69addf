# The stock service fails once, and the parcel leaves after the first poll.
reserve:
  - status: 503
  - status: 201
    result: { hold: h-17 }
charge:
  - result: null
track:
  - result: {}
  - result: { tracking: RR123 }
wait:
  - {}
