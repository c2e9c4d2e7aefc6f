# A receive from any address has matched a long message when its sender's address is removed, which releases the op.
# The sender has its CTS and goes on. Its data names the op by an index that nothing checks, and a send has that slot
# by then. The data is copied into the send's buffer, and the send goes on to transmit it. Nothing reports an error.
format: 1
title: Data for a receive that fi_av_remove has released overwrites the buffer of a send
status: confirmed
provider: efa
version: latest
seeds: 50
peers:
  remote:
    steps:
      - send: {to: ep, size: 128KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, size: 128KiB}
  - poll: {cq: cq}
threads:
  owner:
    - sleep: 1s                       # the request arrives
    - poll: {cq: cq}                  # the CTS goes out
    - remove-address: {av: ep, peer: remote}
    - insert-address: {av: ep, peer: remote}
    - send: {endpoint: ep, to: remote, size: 128KiB, count: 2}
    - repeat:
        times: 4
        steps:
          - sleep: 1s
          - poll: {cq: cq}
expect:
  - kind: contract
    message: its buffer was overwritten
    unless-fixed: removal-fails-receives
