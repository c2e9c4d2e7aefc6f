# Close destroys the QP and releases the ops in separate holds of srx_lock. If a long send still
# has data to post, a thread that reads any CQ of the domain between the two holds posts it to the
# QP that is gone.
format: 1
title: A polling thread posts data for an endpoint whose QP is destroyed
provider: efa
version: 2.3.0
without-fixes: [close-in-one-lock]
seeds: 2000
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - cq: {name: other-cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: neighbour, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: other-cq}
  - send: {endpoint: ep, to: remote, size: 192KiB}
  - poll: {cq: cq}
  - sleep: 1s                         # the CTS arrives
  - close: neighbour                  # its drain of the CQ handles the CTS, but posts no data
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: other-cq}
expect:
  - kind: null-dereference
    stack: [efa_rdm_pke_sendv, efa_rdm_ope_post_send, efa_domain_progress_rdm_peers_and_queues, fi_cq_read]
    unless-fixed: 31ae3d53d
