# The option went straight to the shared receive context, which only enable makes.
format: 1
title: Setting FI_OPT_MIN_MULTI_RECV before fi_enable crashes
provider: shm
version: 1.22.0
seeds: 5
settings: {early-min-free: true}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
expect:
  - kind: null-dereference
    stack: [smr_ep_setopt]
    unless-fixed: shm-setopt-before-enable
