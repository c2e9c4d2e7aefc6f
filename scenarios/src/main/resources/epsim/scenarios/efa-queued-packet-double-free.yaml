# The peer refuses one packet of a long send, which is queued on its op. The peer then dies and
# another packet fails. The error handler frees the queued packet but leaves it on the queue, so
# the next error, or close, frees it again. The fix for libfabric issue 11268 alone does not help.
format: 1
title: A send with a refused packet fails, and its endpoint closes
provider: efa
version: 0fd65de
with-fixes: [ope-error-state]
seeds: 1000
peers:
  remote:
    steps:
      - wait: streaming
      - peer-dies: remote
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  sender:
    - send: {endpoint: ep, to: remote, size: 192KiB}
    - poll: {cq: cq}
    - sleep: 1s                       # the peer's CTS arrives
    - receiver-not-ready
    - poll: {cq: cq}                  # the data goes out
    - signal: streaming
    - close: ep
expect:
  - kind: double-free
    stack: [efa_rdm_pke_release_tx, efa_rdm_txe_release, efa_rdm_ep_close]
    unless-fixed: [9d88b106c, ef67891db]
