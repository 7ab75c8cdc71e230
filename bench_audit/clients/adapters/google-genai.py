import httpx2
from google import genai


async def connect(replay):
    session = await replay.session()
    options = genai.types.HttpOptions(httpx_async_client=httpx2.AsyncClient(transport=replay.transport(httpx2)))
    client = genai.Client(api_key="none", http_options=options)

    async def send():
        await client.aio.models.generate_content(model="gemini-2.5-pro", contents="Hello", config={"tools": [session]})

    return send
