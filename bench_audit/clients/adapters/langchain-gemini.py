import httpx
from langchain_google_genai import ChatGoogleGenerativeAI
from langchain_mcp_adapters.tools import load_mcp_tools


async def connect(replay):
    session = await replay.session()
    recording = {"transport": replay.transport(httpx)}
    model = ChatGoogleGenerativeAI(model="gemini-2.5-pro", api_key="none", max_retries=1, client_args=recording)

    async def send():
        model.bind_tools(await load_mcp_tools(session)).invoke("Hello")

    return send
