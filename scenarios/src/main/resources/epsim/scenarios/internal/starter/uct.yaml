setup:                        # the main thread
  - prepare-receive: {name: rx, tag: 11}
  - post-receive: rx
  - progress: 1s              # shorten this to let the message overtake the tag
  - send-eager: {receive: rx, protocol: bcopy}
  - expect-receive: {receive: rx, as: matched}
