# Close takes the endpoint off its CQ's progress_ep_list once, and then drops srx_lock to close the
# receive context. A thread that reads the CQ meanwhile handles a CTS and puts the endpoint back.
# Close frees it, and the next read walks into it.
format: 1
title: A polling thread puts a closing endpoint back on the CQ's progress list
status: unconfirmed
provider: efa
version: main
seeds: 2000
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, size: 128KiB}
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: cq, until: closer}
    - poll: {cq: cq}
expect:
  - kind: use-after-free
    stack: [efa_rdm_cq_poll_ibv_cq, efa_rdm_cq_progress, fi_cq_read]
    unless-fixed: close-keeps-srx-lock
