# Without RDMA, the op that serves a peer's write points to the region, and holds no reference. Each packet of data
# looks at the region to learn what kind of memory it is.
format: 1
title: A region is closed while a peer's emulated write is under way
provider: efa
version: 2.6.0
seeds: 20
peers:
  remote:
    steps:
      - write: {to: ep, region: region, size: 512KiB}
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
  - kind: use-after-free
    stack: [efa_rdm_pke_copy_payload_to_ope]
    unless-fixed: 3ba9051b0
