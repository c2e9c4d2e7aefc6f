# An endpoint of another domain takes the QP's number before close has drained its completions.
format: 1
provider: efa
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - domain: {name: other-dom}
  - cq: {name: other-cq, domain: other-dom}
  - endpoint: {name: new, domain: other-dom, cq: other-cq, enable: false}
  - send: {endpoint: ep, to: remote}
  - sleep: 1s
  - poll: {cq: cq}
  - sleep: 1s
threads:
  closer:
    - close: ep
  opener:
    - enable: new
