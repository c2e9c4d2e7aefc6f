# Closing a CQ destroys its device queue first, and only then finds that an endpoint is bound to it.
# The close is refused as it should be, but the endpoint can no longer be enabled, and closing it
# drains the queue that is gone.
format: 1
title: A CQ is closed between the binding and the enabling of an endpoint
status: confirmed
provider: efa
version: latest
seeds: 10
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - close: {object: cq, result: EBUSY}
  - enable: {endpoint: ep, result: [ok, EINVAL]}
  - close: ep
expect:
  - kind: null-dereference
    stack: [efa_rdm_cq_poll_ibv_cq, efa_base_ep_destruct_qp, efa_rdm_ep_close]
    unless-fixed: busy-close-changes-nothing
