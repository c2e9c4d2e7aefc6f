# When a connection ends, its queued operations get error entries in the CQ, but their counter's error count stays
# as it is. A thread that waits only on the counter never learns that they are over.
format: 1
title: A counter does not count the operations that end with their connection
provider: tcp
status: confirmed
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: received, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg, receive-counter: received}
  - connect: {endpoint: ep, to: remote}
  - receive: {endpoint: ep}
  - shutdown: ep
  - counter-wait: {counter: received, value: 1}
expect:
  - kind: hang
    unless-fixed: count-cancellations
