# Under FI_THREAD_COMPLETION only fi_enable gives an RDM endpoint a domain with a progress engine. If it is never called,
# or fails early, xnet_srx_close takes the lock of the zeroed engine through a null pointer. Seen on 2.6.0.
format: 1
title: Closing an endpoint that was never enabled crashes under FI_THREAD_COMPLETION
provider: tcp
status: confirmed
seeds: 20
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - close: ep
expect:
  - kind: null-dereference
    stack: [xnet_srx_close, xnet_rdm_close]
    unless-fixed: subdomains-close-without-engine
