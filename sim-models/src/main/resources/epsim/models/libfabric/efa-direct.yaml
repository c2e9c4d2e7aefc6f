# efa-direct's part of libfabric.yaml.
providers: []
fixes: []
