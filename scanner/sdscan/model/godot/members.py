"""The members of the Godot 4.7 classes that scripts mostly extend: names only.

They are the methods, properties with their accessors, signals, constants and enums that each class
adds to its parent in the class reference.
"""

MEMBERS = {
    "Object": """
        CONNECT_APPEND_SOURCE_OBJECT CONNECT_DEFERRED CONNECT_ONE_SHOT CONNECT_PERSIST
        CONNECT_REFERENCE_COUNTED ConnectFlags NOTIFICATION_EXTENSION_RELOADED
        NOTIFICATION_POSTINITIALIZE NOTIFICATION_PREDELETE _get _get_property_list _init _iter_get
        _iter_init _iter_next _notification _property_can_revert _property_get_revert _set
        _to_string _validate_property add_user_signal call call_deferred callv
        can_translate_messages cancel_free connect disconnect emit_signal free get get_class
        get_incoming_connections get_indexed get_instance_id get_meta get_meta_list
        get_method_argument_count get_method_list get_property_list get_script
        get_signal_connection_list get_signal_list get_translation_domain has_connections has_meta
        has_method has_signal has_user_signal is_blocking_signals is_class is_connected
        is_queued_for_deletion notification notify_property_list_changed property_can_revert
        property_get_revert property_list_changed remove_meta remove_user_signal script
        script_changed set set_block_signals set_deferred set_indexed set_message_translation
        set_meta set_script set_translation_domain to_string tr tr_n
    """,
    "RefCounted": """
        get_reference_count init_ref reference unreference
    """,
    "Resource": """
        DEEP_DUPLICATE_ALL DEEP_DUPLICATE_INTERNAL DEEP_DUPLICATE_NONE DeepDuplicateMode _get_rid
        _reset_state _set_path_cache _setup_local_to_scene changed copy_from_resource duplicate
        duplicate_deep emit_changed generate_scene_unique_id get_id_for_path get_local_scene
        get_name get_path get_rid get_scene_unique_id is_built_in is_local_to_scene reset_state
        resource_local_to_scene resource_name resource_path resource_scene_unique_id set_id_for_path
        set_local_to_scene set_name set_path set_path_cache set_scene_unique_id setup_local_to_scene
        setup_local_to_scene_requested take_over_path
    """,
    "Node": """
        AUTO_TRANSLATE_MODE_ALWAYS AUTO_TRANSLATE_MODE_DISABLED AUTO_TRANSLATE_MODE_INHERIT
        AutoTranslateMode DUPLICATE_DEFAULT DUPLICATE_GROUPS DUPLICATE_INTERNAL_STATE
        DUPLICATE_SCRIPTS DUPLICATE_SIGNALS DUPLICATE_USE_INSTANTIATION DuplicateFlags
        FLAG_PROCESS_THREAD_MESSAGES FLAG_PROCESS_THREAD_MESSAGES_ALL
        FLAG_PROCESS_THREAD_MESSAGES_PHYSICS INTERNAL_MODE_BACK INTERNAL_MODE_DISABLED
        INTERNAL_MODE_FRONT InternalMode NOTIFICATION_ACCESSIBILITY_INVALIDATE
        NOTIFICATION_ACCESSIBILITY_UPDATE NOTIFICATION_APPLICATION_FOCUS_IN
        NOTIFICATION_APPLICATION_FOCUS_OUT NOTIFICATION_APPLICATION_PAUSED
        NOTIFICATION_APPLICATION_PIP_MODE_ENTERED NOTIFICATION_APPLICATION_PIP_MODE_EXITED
        NOTIFICATION_APPLICATION_RESUMED NOTIFICATION_CHILD_ORDER_CHANGED NOTIFICATION_CRASH
        NOTIFICATION_DISABLED NOTIFICATION_DRAG_BEGIN NOTIFICATION_DRAG_END
        NOTIFICATION_EDITOR_POST_SAVE NOTIFICATION_EDITOR_PRE_SAVE NOTIFICATION_ENABLED
        NOTIFICATION_ENTER_TREE NOTIFICATION_EXIT_TREE NOTIFICATION_INTERNAL_PHYSICS_PROCESS
        NOTIFICATION_INTERNAL_PROCESS NOTIFICATION_MOVED_IN_PARENT NOTIFICATION_OS_IME_UPDATE
        NOTIFICATION_OS_MEMORY_WARNING NOTIFICATION_PARENTED NOTIFICATION_PATH_RENAMED
        NOTIFICATION_PAUSED NOTIFICATION_PHYSICS_PROCESS NOTIFICATION_POST_ENTER_TREE
        NOTIFICATION_PROCESS NOTIFICATION_READY NOTIFICATION_RESET_PHYSICS_INTERPOLATION
        NOTIFICATION_SCENE_INSTANTIATED NOTIFICATION_TEXT_SERVER_CHANGED
        NOTIFICATION_TRANSLATION_CHANGED NOTIFICATION_UNPARENTED NOTIFICATION_UNPAUSED
        NOTIFICATION_VP_MOUSE_ENTER NOTIFICATION_VP_MOUSE_EXIT NOTIFICATION_WM_ABOUT
        NOTIFICATION_WM_CLOSE_REQUEST NOTIFICATION_WM_DPI_CHANGE NOTIFICATION_WM_GO_BACK_REQUEST
        NOTIFICATION_WM_MOUSE_ENTER NOTIFICATION_WM_MOUSE_EXIT
        NOTIFICATION_WM_OUTPUT_MAX_LINEAR_VALUE_CHANGED NOTIFICATION_WM_POSITION_CHANGED
        NOTIFICATION_WM_SIZE_CHANGED NOTIFICATION_WM_WINDOW_FOCUS_IN
        NOTIFICATION_WM_WINDOW_FOCUS_OUT PHYSICS_INTERPOLATION_MODE_INHERIT
        PHYSICS_INTERPOLATION_MODE_OFF PHYSICS_INTERPOLATION_MODE_ON PROCESS_MODE_ALWAYS
        PROCESS_MODE_DISABLED PROCESS_MODE_INHERIT PROCESS_MODE_PAUSABLE PROCESS_MODE_WHEN_PAUSED
        PROCESS_THREAD_GROUP_INHERIT PROCESS_THREAD_GROUP_MAIN_THREAD
        PROCESS_THREAD_GROUP_SUB_THREAD PhysicsInterpolationMode ProcessMode ProcessThreadGroup
        ProcessThreadMessages _enter_tree _exit_tree _get_accessibility_configuration_warnings
        _get_configuration_warnings _get_focused_accessibility_element _input _physics_process
        _process _ready _shortcut_input _unhandled_input _unhandled_key_input add_child add_sibling
        add_to_group atr atr_n auto_translate_mode call_deferred_thread_group call_thread_safe
        can_auto_translate can_process child_entered_tree child_exiting_tree child_order_changed
        create_tween duplicate editor_description editor_description_changed editor_state_changed
        find_child find_children find_parent get_accessibility_element get_auto_translate_mode
        get_child get_child_count get_children get_editor_description get_groups get_index
        get_last_exclusive_window get_multiplayer get_multiplayer_authority get_name get_node
        get_node_and_resource get_node_or_null get_node_rpc_config get_orphan_node_ids get_owner
        get_parent get_path get_path_to get_physics_interpolation_mode
        get_physics_process_delta_time get_physics_process_priority get_process_delta_time
        get_process_mode get_process_priority get_process_thread_group
        get_process_thread_group_order get_process_thread_messages get_scene_file_path
        get_scene_instance_load_placeholder get_tree get_tree_string get_tree_string_pretty
        get_viewport get_window has_node has_node_and_resource is_ancestor_of is_displayed_folded
        is_editable_instance is_greater_than is_in_group is_inside_tree is_multiplayer_authority
        is_node_ready is_part_of_edited_scene is_physics_interpolated
        is_physics_interpolated_and_enabled is_physics_processing is_physics_processing_internal
        is_processing is_processing_input is_processing_internal is_processing_shortcut_input
        is_processing_unhandled_input is_processing_unhandled_key_input is_unique_name_in_owner
        move_child multiplayer name notify_deferred_thread_group notify_thread_safe owner
        physics_interpolation_mode print_orphan_nodes print_tree print_tree_pretty process_mode
        process_physics_priority process_priority process_thread_group process_thread_group_order
        process_thread_messages propagate_call propagate_notification queue_accessibility_update
        queue_free ready remove_child remove_from_group renamed reparent replace_by replacing_by
        request_ready reset_physics_interpolation rpc rpc_config rpc_id scene_file_path
        set_auto_translate_mode set_deferred_thread_group set_display_folded set_editable_instance
        set_editor_description set_multiplayer_authority set_name set_owner
        set_physics_interpolation_mode set_physics_process set_physics_process_internal
        set_physics_process_priority set_process set_process_input set_process_internal
        set_process_mode set_process_priority set_process_shortcut_input set_process_thread_group
        set_process_thread_group_order set_process_thread_messages set_process_unhandled_input
        set_process_unhandled_key_input set_scene_file_path set_scene_instance_load_placeholder
        set_thread_safe set_translation_domain_inherited set_unique_name_in_owner tree_entered
        tree_exited tree_exiting unique_name_in_owner update_configuration_warnings
    """,
    "CanvasItem": """
        CLIP_CHILDREN_AND_DRAW CLIP_CHILDREN_DISABLED CLIP_CHILDREN_MAX CLIP_CHILDREN_ONLY
        ClipChildrenMode NOTIFICATION_DRAW NOTIFICATION_ENTER_CANVAS NOTIFICATION_EXIT_CANVAS
        NOTIFICATION_LOCAL_TRANSFORM_CHANGED NOTIFICATION_TRANSFORM_CHANGED
        NOTIFICATION_VISIBILITY_CHANGED NOTIFICATION_WORLD_2D_CHANGED
        OVERSAMPLING_WITH_SCALE_DISABLED OVERSAMPLING_WITH_SCALE_ENABLED OVERSAMPLING_WITH_SCALE_MAX
        OVERSAMPLING_WITH_SCALE_PARENT_NODE OversamplingWithScale TEXTURE_FILTER_LINEAR
        TEXTURE_FILTER_LINEAR_WITH_MIPMAPS TEXTURE_FILTER_LINEAR_WITH_MIPMAPS_ANISOTROPIC
        TEXTURE_FILTER_MAX TEXTURE_FILTER_NEAREST TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
        TEXTURE_FILTER_NEAREST_WITH_MIPMAPS_ANISOTROPIC TEXTURE_FILTER_PARENT_NODE
        TEXTURE_REPEAT_DISABLED TEXTURE_REPEAT_ENABLED TEXTURE_REPEAT_MAX TEXTURE_REPEAT_MIRROR
        TEXTURE_REPEAT_PARENT_NODE TextureFilter TextureRepeat _draw clip_children draw
        draw_animation_slice draw_arc draw_char draw_char_outline draw_circle draw_colored_polygon
        draw_dashed_line draw_ellipse draw_ellipse_arc draw_end_animation
        draw_lcd_texture_rect_region draw_line draw_mesh draw_msdf_texture_rect_region
        draw_multiline draw_multiline_colors draw_multiline_string draw_multiline_string_outline
        draw_multimesh draw_polygon draw_polyline draw_polyline_colors draw_primitive draw_rect
        draw_set_transform draw_set_transform_matrix draw_string draw_string_outline draw_style_box
        draw_texture draw_texture_rect draw_texture_rect_region force_update_transform get_canvas
        get_canvas_item get_canvas_layer_node get_canvas_transform get_clip_children_mode
        get_global_mouse_position get_global_transform get_global_transform_with_canvas
        get_instance_shader_parameter get_light_mask get_local_mouse_position get_material
        get_modulate get_oversampling_with_scale get_screen_transform get_self_modulate
        get_texture_filter get_texture_repeat get_transform get_use_parent_material
        get_viewport_rect get_viewport_transform get_visibility_layer get_visibility_layer_bit
        get_world_2d get_z_index hidden hide is_draw_behind_parent_enabled
        is_local_transform_notification_enabled is_set_as_top_level
        is_transform_notification_enabled is_visible is_visible_in_tree is_y_sort_enabled
        is_z_relative item_rect_changed light_mask make_canvas_position_local make_input_local
        material modulate move_to_front oversampling_with_scale queue_redraw self_modulate
        set_as_top_level set_clip_children_mode set_draw_behind_parent set_instance_shader_parameter
        set_light_mask set_material set_modulate set_notify_local_transform set_notify_transform
        set_oversampling_with_scale set_self_modulate set_texture_filter set_texture_repeat
        set_use_parent_material set_visibility_layer set_visibility_layer_bit set_visible
        set_y_sort_enabled set_z_as_relative set_z_index show show_behind_parent texture_filter
        texture_repeat top_level use_parent_material visibility_changed visibility_layer visible
        y_sort_enabled z_as_relative z_index
    """,
    "Node2D": """
        apply_scale get_angle_to get_global_position get_global_rotation get_global_rotation_degrees
        get_global_scale get_global_skew get_global_transform get_position
        get_relative_transform_to_parent get_rotation get_rotation_degrees get_scale get_skew
        get_transform global_position global_rotation global_rotation_degrees global_scale
        global_skew global_transform global_translate look_at move_local_x move_local_y position
        rotate rotation rotation_degrees scale set_global_position set_global_rotation
        set_global_rotation_degrees set_global_scale set_global_skew set_global_transform
        set_position set_rotation set_rotation_degrees set_scale set_skew set_transform skew
        to_global to_local transform translate
    """,
    "Node3D": """
        NOTIFICATION_ENTER_WORLD NOTIFICATION_EXIT_WORLD NOTIFICATION_LOCAL_TRANSFORM_CHANGED
        NOTIFICATION_TRANSFORM_CHANGED NOTIFICATION_VISIBILITY_CHANGED ROTATION_EDIT_MODE_BASIS
        ROTATION_EDIT_MODE_EULER ROTATION_EDIT_MODE_QUATERNION RotationEditMode add_gizmo basis
        clear_gizmos clear_subgizmo_selection force_update_transform get_basis get_gizmos
        get_global_basis get_global_position get_global_rotation get_global_rotation_degrees
        get_global_transform get_global_transform_interpolated get_parent_node_3d get_position
        get_quaternion get_rotation get_rotation_degrees get_rotation_edit_mode get_rotation_order
        get_scale get_transform get_visibility_parent get_world_3d global_basis global_position
        global_rotate global_rotation global_rotation_degrees global_scale global_transform
        global_translate hide is_local_transform_notification_enabled is_scale_disabled
        is_set_as_top_level is_transform_notification_enabled is_visible is_visible_in_tree look_at
        look_at_from_position orthonormalize position quaternion rotate rotate_object_local rotate_x
        rotate_y rotate_z rotation rotation_degrees rotation_edit_mode rotation_order scale
        scale_object_local set_as_top_level set_basis set_disable_scale set_global_basis
        set_global_position set_global_rotation set_global_rotation_degrees set_global_transform
        set_identity set_ignore_transform_notification set_notify_local_transform
        set_notify_transform set_position set_quaternion set_rotation set_rotation_degrees
        set_rotation_edit_mode set_rotation_order set_scale set_subgizmo_selection set_transform
        set_visibility_parent set_visible show to_global to_local top_level transform translate
        translate_object_local update_gizmos visibility_changed visibility_parent visible
    """,
    "Control": """
        ANCHOR_BEGIN ANCHOR_END Anchor CURSOR_ARROW CURSOR_BDIAGSIZE CURSOR_BUSY CURSOR_CAN_DROP
        CURSOR_CROSS CURSOR_DRAG CURSOR_FDIAGSIZE CURSOR_FORBIDDEN CURSOR_HELP CURSOR_HSIZE
        CURSOR_HSPLIT CURSOR_IBEAM CURSOR_MOVE CURSOR_POINTING_HAND CURSOR_VSIZE CURSOR_VSPLIT
        CURSOR_WAIT CursorShape FOCUS_ACCESSIBILITY FOCUS_ALL FOCUS_BEHAVIOR_DISABLED
        FOCUS_BEHAVIOR_ENABLED FOCUS_BEHAVIOR_INHERITED FOCUS_CLICK FOCUS_NONE
        FocusBehaviorRecursive FocusMode GROW_DIRECTION_BEGIN GROW_DIRECTION_BOTH GROW_DIRECTION_END
        GrowDirection LAYOUT_DIRECTION_APPLICATION_LOCALE LAYOUT_DIRECTION_INHERITED
        LAYOUT_DIRECTION_LOCALE LAYOUT_DIRECTION_LTR LAYOUT_DIRECTION_MAX LAYOUT_DIRECTION_RTL
        LAYOUT_DIRECTION_SYSTEM_LOCALE LayoutDirection LayoutPreset LayoutPresetMode
        MOUSE_BEHAVIOR_DISABLED MOUSE_BEHAVIOR_ENABLED MOUSE_BEHAVIOR_INHERITED MOUSE_FILTER_IGNORE
        MOUSE_FILTER_PASS MOUSE_FILTER_STOP MouseBehaviorRecursive MouseFilter
        NOTIFICATION_FOCUS_ENTER NOTIFICATION_FOCUS_EXIT NOTIFICATION_LAYOUT_DIRECTION_CHANGED
        NOTIFICATION_MOUSE_ENTER NOTIFICATION_MOUSE_ENTER_SELF NOTIFICATION_MOUSE_EXIT
        NOTIFICATION_MOUSE_EXIT_SELF NOTIFICATION_RESIZED NOTIFICATION_SCROLL_BEGIN
        NOTIFICATION_SCROLL_END NOTIFICATION_THEME_CHANGED PRESET_BOTTOM_LEFT PRESET_BOTTOM_RIGHT
        PRESET_BOTTOM_WIDE PRESET_CENTER PRESET_CENTER_BOTTOM PRESET_CENTER_LEFT PRESET_CENTER_RIGHT
        PRESET_CENTER_TOP PRESET_FULL_RECT PRESET_HCENTER_WIDE PRESET_LEFT_WIDE
        PRESET_MODE_KEEP_HEIGHT PRESET_MODE_KEEP_SIZE PRESET_MODE_KEEP_WIDTH PRESET_MODE_MINSIZE
        PRESET_RIGHT_WIDE PRESET_TOP_LEFT PRESET_TOP_RIGHT PRESET_TOP_WIDE PRESET_VCENTER_WIDE
        SIZE_EXPAND SIZE_EXPAND_FILL SIZE_FILL SIZE_SHRINK_BEGIN SIZE_SHRINK_CENTER SIZE_SHRINK_END
        SizeFlags TEXT_DIRECTION_AUTO TEXT_DIRECTION_INHERITED TEXT_DIRECTION_LTR TEXT_DIRECTION_RTL
        TextDirection _accessibility_get_contextual_info _can_drop_data _drop_data
        _get_accessibility_container_name _get_cursor_shape _get_drag_data _get_maximum_size
        _get_minimum_size _get_tooltip _get_tooltip_auto_translate_mode_at _gui_input _has_point
        _make_custom_tooltip _set_anchor _set_global_position _set_position _set_size
        _structured_text_parser accept_event accessibility_controls_nodes
        accessibility_described_by_nodes accessibility_description accessibility_drag
        accessibility_drop accessibility_flow_to_nodes accessibility_labeled_by_nodes
        accessibility_live accessibility_name add_theme_color_override add_theme_constant_override
        add_theme_font_override add_theme_font_size_override add_theme_icon_override
        add_theme_stylebox_override anchor_bottom anchor_left anchor_right anchor_top auto_translate
        begin_bulk_theme_override clip_contents custom_maximum_size custom_minimum_size
        end_bulk_theme_override find_next_valid_focus find_prev_valid_focus
        find_valid_focus_neighbor focus_behavior_recursive focus_entered focus_exited focus_mode
        focus_neighbor_bottom focus_neighbor_left focus_neighbor_right focus_neighbor_top focus_next
        focus_previous force_drag get_accessibility_controls_nodes
        get_accessibility_described_by_nodes get_accessibility_description
        get_accessibility_flow_to_nodes get_accessibility_labeled_by_nodes get_accessibility_live
        get_accessibility_name get_anchor get_begin get_bound_minimum_size get_combined_maximum_size
        get_combined_minimum_size get_combined_pivot_offset get_cursor_shape get_custom_maximum_size
        get_custom_minimum_size get_default_cursor_shape get_end get_focus_behavior_recursive
        get_focus_mode get_focus_mode_with_override get_focus_neighbor get_focus_next
        get_focus_previous get_global_position get_global_rect get_h_grow_direction get_h_size_flags
        get_layout_direction get_maximum_size get_minimum_size get_mouse_behavior_recursive
        get_mouse_filter get_mouse_filter_with_override get_offset get_offset_transform_pivot
        get_offset_transform_pivot_ratio get_offset_transform_position
        get_offset_transform_position_ratio get_offset_transform_rotation get_offset_transform_scale
        get_parent_area_size get_parent_control get_physics_interpolation_mode get_pivot_offset
        get_pivot_offset_ratio get_position get_rect get_rotation get_rotation_degrees get_scale
        get_screen_position get_shortcut_context get_size get_stretch_ratio get_theme
        get_theme_color get_theme_constant get_theme_default_base_scale get_theme_default_font
        get_theme_default_font_size get_theme_font get_theme_font_size get_theme_icon
        get_theme_stylebox get_theme_type_variation get_tooltip get_tooltip_auto_translate_mode
        get_tooltip_text get_translation_context get_v_grow_direction get_v_size_flags
        global_position grab_click_focus grab_focus grow_horizontal grow_vertical gui_input
        has_focus has_theme_color has_theme_color_override has_theme_constant
        has_theme_constant_override has_theme_font has_theme_font_override has_theme_font_size
        has_theme_font_size_override has_theme_icon has_theme_icon_override has_theme_stylebox
        has_theme_stylebox_override is_auto_translating is_clipping_contents is_drag_successful
        is_force_pass_scroll_events is_layout_rtl is_localizing_numeral_system
        is_offset_transform_enabled is_offset_transform_visual_only is_propagating_maximum_size
        layout_direction localize_numeral_system maximum_size_changed minimum_size_changed
        mouse_behavior_recursive mouse_default_cursor_shape mouse_entered mouse_exited mouse_filter
        mouse_force_pass_scroll_events offset_bottom offset_left offset_right offset_top
        offset_transform_enabled offset_transform_pivot offset_transform_pivot_ratio
        offset_transform_position offset_transform_position_ratio offset_transform_rotation
        offset_transform_scale offset_transform_visual_only physics_interpolation_mode pivot_offset
        pivot_offset_ratio position propagate_maximum_size release_focus remove_theme_color_override
        remove_theme_constant_override remove_theme_font_override remove_theme_font_size_override
        remove_theme_icon_override remove_theme_stylebox_override reset_size resized rotation
        rotation_degrees scale set_accessibility_controls_nodes set_accessibility_described_by_nodes
        set_accessibility_description set_accessibility_flow_to_nodes
        set_accessibility_labeled_by_nodes set_accessibility_live set_accessibility_name set_anchor
        set_anchor_and_offset set_anchors_and_offsets_preset set_anchors_preset set_auto_translate
        set_begin set_clip_contents set_custom_maximum_size set_custom_minimum_size
        set_default_cursor_shape set_drag_forwarding set_drag_preview set_end
        set_focus_behavior_recursive set_focus_mode set_focus_neighbor set_focus_next
        set_focus_previous set_force_pass_scroll_events set_global_position set_h_grow_direction
        set_h_size_flags set_layout_direction set_localize_numeral_system
        set_mouse_behavior_recursive set_mouse_filter set_offset set_offset_transform_enabled
        set_offset_transform_pivot set_offset_transform_pivot_ratio set_offset_transform_position
        set_offset_transform_position_ratio set_offset_transform_rotation set_offset_transform_scale
        set_offset_transform_visual_only set_offsets_preset set_physics_interpolation_mode
        set_pivot_offset set_pivot_offset_ratio set_position set_propagate_maximum_size set_rotation
        set_rotation_degrees set_scale set_shortcut_context set_size set_stretch_ratio set_theme
        set_theme_type_variation set_tooltip_auto_translate_mode set_tooltip_text
        set_translation_context set_v_grow_direction set_v_size_flags shortcut_context size
        size_flags_changed size_flags_horizontal size_flags_stretch_ratio size_flags_vertical theme
        theme_changed theme_type_variation tooltip_auto_translate_mode tooltip_text
        translation_context update_maximum_size update_minimum_size warp_mouse
    """,
}
