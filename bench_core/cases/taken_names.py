"""Names that a generated class may not give to a field. A test compares them with the real libraries."""

# ruff: noqa: SIM905 (as lists, the names would take a line each)

# What pydantic's BaseModel has.
MODEL_NAMES = frozenset(
    """construct copy dict from_orm json parse_file parse_obj parse_raw schema schema_json update_forward_refs validate
    model_computed_fields model_config model_construct model_copy model_dump model_dump_json model_extra model_fields
    model_fields_set model_json_schema model_parametrized_name model_post_init model_rebuild model_validate
    model_validate_json model_validate_strings""".split()
)

# The fields of LangChain's BaseTool, less `name`, `description` and `args_schema`.
TOOL_SETTINGS = frozenset(
    """callbacks extras handle_tool_error handle_validation_error metadata response_format return_direct tags
    verbose""".split()
)
# Those, and its methods and properties.
TOOL_NAMES = TOOL_SETTINGS | frozenset(
    """InputType OutputType abatch abatch_as_completed ainvoke args arun as_tool assign astream astream_events
    astream_log atransform batch batch_as_completed bind config_schema config_specs configurable_alternatives
    configurable_fields get_config_jsonschema get_graph get_input_jsonschema get_input_schema get_lc_namespace
    get_name get_output_jsonschema get_output_schema get_prompts input_schema invoke is_lc_serializable
    is_single_input lc_attributes lc_id lc_secrets map output_schema pick pipe run stream stream_events to_json
    to_json_not_implemented tool_call_schema transform with_alisteners with_config with_fallbacks with_listeners
    with_retry with_types""".split()
)
