"""A server as people first write one. after.py is the same with each of the audit's fixes applied."""

from mcp.server.mcpserver import MCPServer

mcp = MCPServer("library")
LOANS = {"L1": "Middlemarch"}


@mcp.tool()
def search_books(query: str, shelves: list, order: str = "title"):
    """Search the catalogue for books whose title holds the query.

    Args:
        order: Either "title" or "year".
    """
    return f"Found {query} on {len(shelves)} shelves, by {order}."


@mcp.tool()
def delete_loan(loan_id: str) -> str:
    return f"Deleted the loan of {LOANS.pop(loan_id)}."


mcp.run()
