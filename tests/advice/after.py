"""before.py with each of the audit's fixes applied, in the form that the audit shows."""

from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

mcp = MCPServer("library")
LOANS = {"L1": "Middlemarch"}


class Found(BaseModel):
    query: str
    shelves: int


class Deleted(BaseModel):
    title: Annotated[str, Field(description="The title of the book.")]


@mcp.tool(annotations=ToolAnnotations(readOnlyHint=True, openWorldHint=False))
def search_books(
    query: Annotated[str, Field(description="Words of the title.")],
    shelves: Annotated[list[str], Field(description="The codes of the shelves to look on.")],
    order: Literal["title", "year"] = "title",
) -> Found:
    """Search the catalogue for books whose title holds the query.

    Args:
        order: Either "title" or "year".
    """
    return Found(query=query, shelves=len(shelves))


@mcp.tool(
    annotations=ToolAnnotations(readOnlyHint=False, destructiveHint=True, idempotentHint=True, openWorldHint=False)
)
def delete_loan(loan_id: Annotated[str, Field(description="The code on the borrower's slip.")]) -> Deleted:
    """Delete a loan from the register, and return the book's title."""
    return Deleted(title=LOANS.pop(loan_id))


mcp.run()
