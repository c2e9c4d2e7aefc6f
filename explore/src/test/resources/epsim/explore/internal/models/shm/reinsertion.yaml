format: 1
title: A peer whose address was removed while it was idle is reached again
provider: shm
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, size: 160KiB, name: before}
  - wait: {for: before, result: ok}
  - remove-address: {av: ep, peer: remote}
  - insert-address: {av: ep, peer: remote}
  - send: {endpoint: ep, to: remote, size: 160KiB, name: after}
  - wait: {for: after, result: ok}
