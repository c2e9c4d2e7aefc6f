# Under FI_THREAD_COMPLETION only fi_enable gives an RDM endpoint a domain with a progress engine. If it is never called,
# or fails early, the close takes the multiplexed AV for an rxm_av and reads past its end. Behind that, xnet_srx_close
# would take the lock of the zeroed engine through a null pointer. Seen on 2.6.0.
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
  - kind: out-of-bounds
    stack: [rxm_av_max_peers, xnet_freeall_conns, xnet_rdm_close]
    unless-fixed: subdomains-close-without-engine
