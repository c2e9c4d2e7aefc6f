# Binding puts an endpoint on its CQ's list, but its tcp CQ is only opened when it is enabled. Reading the CQ in between,
# for the sake of an endpoint that is already running, follows a NULL pointer. Seen on 1.17.0 and 2.6.0.
format: 1
title: A CQ read drives an endpoint that is bound but not yet enabled
provider: rxm
status: confirmed
seeds: 50
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: running, domain: dom, cq: cq}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - poll: cq
  - enable: ep
expect:
  - kind: null-dereference
    stack: [rxm_ep_do_progress, rxm_ep_progress, ofi_cq_progress]
    unless-fixed: progress-waits-for-enable
