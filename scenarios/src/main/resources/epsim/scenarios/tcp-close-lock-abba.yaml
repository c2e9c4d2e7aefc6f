# A thread that reads the EQ finishes a handshake: it holds the EQ's close_lock and takes the endpoint's lock. Reporting
# a connection's end for the second time takes the two in the opposite order. Here the application gives up on a
# connection attempt, and its clean-up code shuts the endpoint down once more.
format: 1
title: Shutting down a connecting endpoint deadlocks with the thread that reads the EQ
provider: tcp
version: 1.11.0
seeds: 1000
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - eq: {name: eq}
  - endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg}
  - connect: {endpoint: ep, to: remote, wait: false}
threads:
  owner:
    - shutdown: ep
    - shutdown: ep
  events:
    - poll: {eq: eq, until: owner}
expect:
  - kind: deadlock
    stack: [tcpx_ep_wait_fd_del, tcpx_ep_shutdown_report]
    unless-fixed: tcp-close-lock-abba
  # A handshake that never finishes also runs into tcp-cm-ctx-leak.
  - kind: leak
    stack: [tcpx_ep_connect]
    unless-fixed: tcp-cm-ctx-leak
