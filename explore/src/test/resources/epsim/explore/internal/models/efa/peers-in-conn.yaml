# An unused address is removed while another thread binds an endpoint to the AV.
format: 1
provider: efa
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: keep, domain: dom, cq: cq, av: av}
  - insert-address: {av: av, peer: remote}
threads:
  remover:
    - remove-address: {av: av, peer: remote}
  opener:
    - endpoint: {name: ep, domain: dom, cq: cq, av: av}
