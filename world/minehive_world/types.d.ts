// Libraries that ship no types.
declare module 'flying-squid'
declare module 'flying-squid/*'
declare module 'minecraft-data/data.js'
