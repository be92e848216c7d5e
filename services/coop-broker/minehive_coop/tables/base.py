from sqlalchemy import MetaData

from minehive_store.outbox import outbox_table

metadata = MetaData()
outbox_table(metadata)
