# A read of either of an endpoint's CQs polls both. Close takes a CQ off these lists only if it was
# that CQ's last endpoint, and only off the lists of its own CQs. So a CQ can stay on another's list
# after it has been closed, and the other's next read polls it. The entry is never freed.
format: 1
title: A CQ goes on polling one that has been closed
status: confirmed
provider: efa
version: latest
memory: asan
seeds: 20
setup:
  - domain: {name: dom}
  - cq: {name: first, domain: dom}
  - cq: {name: second, domain: dom}
  - endpoint: {name: both, domain: dom, tx-cq: first, rx-cq: second}
  - endpoint: {name: on-first, domain: dom, cq: first}
  - endpoint: {name: on-second, domain: dom, cq: second}
  - close: both
  - close: on-first
  - close: first
  - maybe:
      - poll: {cq: second}
expect:
  - kind: leak
    stack: [efa_ibv_cq_poll_list_insert, fi_enable]
    unless-fixed: poll-list-counts-endpoints
  - kind: use-after-free
    stack: [efa_rdm_cq_progress, fi_cq_read]
    unless-fixed: poll-list-counts-endpoints
