# 2.0.0 asks the receive context for FI_OPT_MIN_MULTI_RECV, and only fi_enable makes that context.
format: 1
title: Reading an option before enable follows NULL
provider: rxm
version: 2.0.0
seeds: 10
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - multi-receive-option: ep
  - enable: ep
expect:
  - kind: null-dereference
    stack: [rxm_ep_getopt]
    unless-fixed: rxm-getopt-before-enable
