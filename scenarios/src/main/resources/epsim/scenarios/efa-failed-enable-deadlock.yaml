# Since 7d6074996, enable holds the CQ's lock while it creates and starts the QP. If the QP does
# not start, enable destroys it with the function that close uses, which takes that lock again.
format: 1
title: An enable that fails waits for a lock that it holds
provider: efa
version: 2.4.0
seeds: 100
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - qp-start-fails
  - enable: {endpoint: ep, result: EINVAL}
  - close: ep
expect:
  - kind: deadlock
    stack: [efa_base_ep_lock_cq, efa_base_ep_destruct_qp, efa_base_ep_enable, efa_rdm_ep_ctrl]
    unless-fixed: fb26abea9
