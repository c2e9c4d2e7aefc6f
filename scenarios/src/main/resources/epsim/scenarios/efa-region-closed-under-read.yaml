# Each packet for a peer's emulated read takes its key from the region's ibv_mr, which closing the region has cleared.
# With the fix the device refuses the packet, and the provider aborts for want of an EQ. The use after free of efa-
# region-closed-under-write comes first, and is switched off here.
format: 1
title: A region is closed while a peer's emulated read is under way
provider: efa
version: 2.6.0
seeds: 20
with-fixes: [3ba9051b0]
peers:
  remote:
    steps:
      - read: {from: ep, region: region, size: 512KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - buffer: {name: memory, size: 512KiB}
  - mr: {name: region, domain: dom, buffer: memory, remote: true}
  - repeat:
      times: 3                        # the handshakes, and then the request
      steps:
        - poll: {cq: cq}
        - sleep: 1s
  - close: region
  - repeat:
      times: 3
      steps:
        - poll: {cq: cq}
        - sleep: 1s
expect:
  - kind: null-dereference
    stack: [efa_rdm_pke_sendv]
    unless-fixed: 9654dca4a
