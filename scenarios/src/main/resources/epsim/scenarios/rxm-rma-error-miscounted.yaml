# rxm counts a failed write or read on the endpoint's counter of sends. An application that waits on the counter of its
# RMA sees neither a success nor an error.
format: 1
title: A read that fails is never counted on its counter
provider: rxm
status: confirmed
seeds: 100
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, rma-counter: done}
  - read: {endpoint: ep, from: remote, size: 256KiB}
  - peer-dies: remote
  - counter-wait: {counter: done, value: 1}
expect:
  - kind: hang
    unless-fixed: rma-error-counted
