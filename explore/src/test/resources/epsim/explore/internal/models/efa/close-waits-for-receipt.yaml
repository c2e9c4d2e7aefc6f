# Only a close that waits posts a refused receipt again, and so can release its op too early.
format: 1
provider: efa
peers:
  remote:
    steps:
      - send: {to: ep, delivery-complete: true}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, name: message}
  - wait: message
  - close: ep
faults:
  - receiver-not-ready: 2
