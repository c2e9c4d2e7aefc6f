# An endpoint that only sends needs no receive CQ, and tcpx accepts one without it. From 1.15.0 every send reads the
# receive CQ's wait object all the same. The code that replaced tcpx in 1.18.0 does not. Seen on 1.17.0.
format: 1
title: A send on an endpoint without a receive CQ crashes
provider: tcp
version: 1.17.0
status: confirmed
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, tx-cq: cq, type: msg, enable: false}
  - connect: {endpoint: ep, to: remote}
  - send: {endpoint: ep}
  - wait: ep
expect:
  - kind: null-dereference
    stack: [tcpx_tx_queue_insert, tcpx_send]
    unless-fixed: send-checks-receive-cq
