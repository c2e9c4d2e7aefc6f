# Close wakes the endpoint's progress thread with an FI_NOTIFY event and joins it. A thread that reads the CQ also reads
# that EQ. If it takes the event before the progress thread has seen it, that thread sleeps on and close never returns.
# Seen on 1.17.0.
format: 1
title: A CQ reader takes the event that should stop the progress thread
provider: rxm
version: 1.17.0
status: confirmed
memory: asan
seeds: 300
setup:
  - domain: {name: dom, progress: auto}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  closer:
    - close: ep
  poller:
    - poll: cq
expect:
  - kind: hang
    stack: [ofi_eq_sread, rxm_cm_progress]
    unless-fixed: close-leaves-cqs-first
  # The reader can also run into rxm-close-versus-poll.
  - kind: use-after-free
    stack: [rxm_ep_progress, ofi_cq_progress]
    unless-fixed: close-leaves-cqs-first
  - kind: null-dereference
    stack: [rxm_ep_progress, ofi_cq_progress]
    unless-fixed: close-leaves-cqs-first
