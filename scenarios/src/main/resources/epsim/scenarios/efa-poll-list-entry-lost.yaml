# Closing a CQ's last endpoint takes the CQ's device queue off its poll list. If another thread binds
# and enables an endpoint between the check and the removal, it finds the entry there and adds none,
# and the CQ is never polled again. In 2.5.0 to 2.6.0 enable happens to wait for srx_lock first.
format: 1
title: An endpoint is enabled while the last other one on its CQ closes
status: confirmed
provider: efa
version: main
seeds: 4000
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: old, domain: dom, cq: cq}
threads:
  closer:
    - close: old
  opener:
    - endpoint: {name: new, domain: dom, cq: cq}
    - send: {name: hello, endpoint: new, to: remote}
    - wait: hello
expect:
  - kind: hang
    unless-fixed: poll-list-counts-endpoints
