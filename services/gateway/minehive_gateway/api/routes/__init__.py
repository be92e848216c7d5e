"""The routes, by topic. The `router` of every module in this folder is served."""
