# rxm passes a short message on as an inject, which has no context. If it fails, tcp writes an error entry all the
# same. rxm follows the context of each error entry.
format: 1
title: An inject to a peer that has died crashes rxm
provider: rxm
version: 1.14.0
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: greeting, endpoint: ep, to: remote}
  - wait: greeting
  - peer-dies: remote
  - sleep: 1s
  - send: {endpoint: ep, to: remote, size: 8, inject: true}
  - poll: cq
expect:
  - kind: null-dereference
    stack: [rxm_handle_comp_error]
    unless-fixed: tcp-inject-fails-silently
