# The manual recommends setting FI_OPT_MIN_MULTI_RECV before fi_enable. For some days before 2.0.0, rxm passed it to the
# receive context, which only fi_enable makes.
format: 1
title: Setting an option before enable follows NULL
provider: rxm
version: 2.0.0
without-fixes: [rxm-setopt-before-enable]
seeds: 10
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - multi-receive-option: {endpoint: ep, set: true}
  - enable: ep
expect:
  - kind: null-dereference
    stack: [rxm_ep_setopt]
    unless-fixed: rxm-setopt-before-enable
