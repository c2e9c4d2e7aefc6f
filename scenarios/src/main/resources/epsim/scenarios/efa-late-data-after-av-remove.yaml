# A receive from any address has matched a long message when its sender's address is removed, which releases the op.
# The sender has its CTS and goes on. Its data names the op by an index that nothing checks, so once the address is
# known again, the data completes whichever op has that slot by then. Here that is a send as long as the late
# data, which is released twice. A send of another length has its buffer overwritten: see
# efa-late-data-overwrites-send.
format: 1
title: Data for a receive that fi_av_remove has released completes a send
status: confirmed
provider: efa
version: latest
seeds: 50
peers:
  remote:
    steps:
      - send: {to: ep, size: 192KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, size: 192KiB}
  - poll: {cq: cq}
threads:
  owner:
    - sleep: 1s                       # the request arrives
    - poll: {cq: cq}                  # the CTS goes out
    - remove-address: {av: ep, peer: remote}
    - insert-address: {av: ep, peer: remote}
    - send: {endpoint: ep, to: remote, size: 128KiB, count: 2}
    - repeat:
        times: 3
        steps:
          - sleep: 1s
          - poll: {cq: cq}
expect:
  - kind: double-free
    stack: [efa_rdm_txe_release, fi_cq_read]
    unless-fixed: removal-fails-receives
