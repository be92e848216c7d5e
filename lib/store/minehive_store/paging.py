"""Long lists, a page at a time."""

from typing import Any

from sqlalchemy import Column, ColumnElement, Select, select, tuple_


def page(query: Select[Any], moment: Column[Any], before: str | None, limit: int | None) -> Select[Any]:
    """The newest first. `before` is the id of the last row of the page before; ids break ties."""
    query = query.order_by(moment.desc(), moment.table.c.id.desc()).limit(limit)
    return query.where(_is_older(moment, before)) if before else query


def _is_older(moment: Column[Any], id: str) -> ColumnElement[bool]:
    last = moment.table.alias()
    then = select(last.c[moment.name]).where(last.c.id == id).scalar_subquery()
    return tuple_(moment, moment.table.c.id) < tuple_(then, id)
