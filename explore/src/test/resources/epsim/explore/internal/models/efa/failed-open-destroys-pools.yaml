# Opening an endpoint runs out of memory.
format: 1
provider: efa
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
faults:
  - allocation-fails
