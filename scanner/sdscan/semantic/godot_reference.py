"""More names from Godot's class reference (4.7), to tell its classes from a project's in docs."""

CLASS_FAMILIES = tuple(
    """
    Animation AudioEffect AudioStream Editor FBX GLTF InputEvent OpenXR Packed Physics Placeholder
    RD Render ResourceImporter SkeletonModification VisualShader WebRTC XR
    """.split()
)

# Those that are neither nodes nor in a family.
OTHER_CLASSES = frozenset(
    """
    AABB AESContext AStar2D AStar3D AStarGrid2D AccessibilityServer AnimatedTexture Array ArrayMesh
    ArrayOccluder3D AtlasTexture AudioBusLayout AudioSample AudioSamplePlayback AudioServer
    AwaitTweener BaseMaterial3D Basis BitMap BlitMaterial BoneMap BoxMesh BoxOccluder3D BoxShape3D
    ButtonGroup CSharpScript Callable CallbackTweener CameraAttributes CameraAttributesPhysical
    CameraAttributesPractical CameraFeed CameraServer CameraTexture CanvasItemMaterial CanvasTexture
    CapsuleMesh CapsuleShape2D CapsuleShape3D CharFXTransform CircleShape2D ClassDB CodeHighlighter
    Color ColorPalette Compositor CompositorEffect CompressedCubemap CompressedCubemapArray
    CompressedTexture2D CompressedTexture2DArray CompressedTexture3D CompressedTextureLayered
    ConcavePolygonShape2D ConcavePolygonShape3D ConfigFile ConvexPolygonShape2D ConvexPolygonShape3D
    Crypto CryptoKey Cubemap CubemapArray Curve Curve2D Curve3D CurveTexture CurveXYZTexture
    CylinderMesh CylinderShape3D DPITexture DTLSServer Dictionary DirAccess DisplayServer
    DrawableTexture2D ENetConnection ENetMultiplayerPeer ENetPacketPeer EncodedObjectAsID Engine
    EngineDebugger EngineProfiler Environment Expression ExternalTexture FastNoiseLite FileAccess
    FogMaterial FoldableGroup Font FontFile FontVariation FramebufferCacheRD GDExtension
    GDExtensionManager GDScript GDScriptLanguageProtocol GDScriptSyntaxHighlighter
    GDScriptTextDocument GDScriptWorkspace Geometry2D Geometry3D GodotInstance Gradient
    GradientTexture1D GradientTexture2D HMACContext HTTPClient HashingContext HeightMapShape3D IP
    Image ImageFormatLoader ImageFormatLoaderExtension ImageTexture ImageTexture3D
    ImageTextureLayered ImmediateMesh ImporterMesh Input InputMap IntervalTweener JNISingleton JSON
    JSONRPC JavaClass JavaClassWrapper JavaObject JavaScriptBridge JavaScriptObject
    JointLimitation3D JointLimitationCone3D KinematicCollision2D KinematicCollision3D LabelSettings
    LightmapGIData Lightmapper LightmapperRD Logger MainLoop Marshalls Material Mesh
    MeshConvexDecompositionSettings MeshDataTool MeshLibrary MeshTexture MethodTweener
    MissingResource MobileVRInterface MovieWriter MultiMesh MultiplayerAPI MultiplayerAPIExtension
    MultiplayerPeer MultiplayerPeerExtension Mutex NativeMenu NavigationMesh NavigationMeshGenerator
    NavigationMeshSourceGeometryData2D NavigationMeshSourceGeometryData3D
    NavigationPathQueryParameters2D NavigationPathQueryParameters3D NavigationPathQueryResult2D
    NavigationPathQueryResult3D NavigationPolygon NavigationServer2D NavigationServer2DManager
    NavigationServer3D NavigationServer3DManager Node3DGizmo NodePath Noise NoiseTexture2D
    NoiseTexture3D ORMMaterial3D OS Object Occluder3D OccluderPolygon2D OfflineMultiplayerPeer
    OggPacketSequence OggPacketSequencePlayback OptimizedTranslation PCKPacker PacketPeer
    PacketPeerDTLS PacketPeerExtension PacketPeerStream PacketPeerUDP PanoramaSkyMaterial
    ParticleProcessMaterial Performance PhysicalSkyMaterial Plane PlaneMesh PointMesh
    PolygonOccluder3D PolygonPathFinder PortableCompressedTexture2D PrimitiveMesh PrismMesh
    ProceduralSkyMaterial ProjectSettings Projection PropertyTweener QuadMesh QuadOccluder3D
    Quaternion RID RandomNumberGenerator Rect2 Rect2i RectangleShape2D RefCounted RegEx RegExMatch
    Resource ResourceFormatLoader ResourceFormatSaver ResourceLoader ResourceSaver ResourceUID
    RibbonTrailMesh RichTextEffect SceneMultiplayer SceneReplicationConfig SceneState SceneTree
    SceneTreeTimer Script ScriptBacktrace ScriptExtension ScriptLanguage ScriptLanguageExtension
    SegmentShape2D Semaphore SeparationRayShape2D SeparationRayShape3D Shader ShaderInclude
    ShaderIncludeDB ShaderMaterial Shape2D Shape3D Shortcut Signal SkeletonProfile
    SkeletonProfileHumanoid Skin SkinReference Sky SocketServer SphereMesh SphereOccluder3D
    SphereShape3D SpriteFrames StandardMaterial3D StreamPeer StreamPeerBuffer StreamPeerExtension
    StreamPeerGZIP StreamPeerSocket StreamPeerTCP StreamPeerTLS StreamPeerUDS String StringName
    StyleBox StyleBoxEmpty StyleBoxFlat StyleBoxLine StyleBoxTexture SubtweenTweener SurfaceTool
    SyntaxHighlighter SystemFont TCPServer TLSOptions TextLine TextMesh TextParagraph TextServer
    TextServerAdvanced TextServerDummy TextServerExtension TextServerFallback TextServerManager
    Texture Texture2D Texture2DArray Texture2DArrayRD Texture2DRD Texture3D Texture3DRD
    TextureCubemapArrayRD TextureCubemapRD TextureLayered TextureLayeredRD Theme ThemeDB Thread
    TileData TileMapPattern TileSet TileSetAtlasSource TileSetScenesCollectionSource TileSetSource
    Time TorusMesh Transform2D Transform3D Translation TranslationDomain TranslationServer TreeItem
    TriangleMesh TubeTrailMesh Tween Tweener UDPServer UDSServer UPNP UPNPDevice UndoRedo
    UniformSetCacheRD Variant Vector2 Vector2i Vector3 Vector3i Vector4 Vector4i VideoStream
    VideoStreamPlayback VideoStreamTheora ViewportTexture VoxelGIData WeakRef
    WebSocketMultiplayerPeer WebSocketPeer WebXRInterface WorkerThreadPool World2D World3D
    WorldBoundaryShape2D WorldBoundaryShape3D X509Certificate XMLParser ZIPPacker ZIPReader
    """.split()
)

# Of Object, RefCounted, Resource and Node.
BASE_METHODS = frozenset(
    """
    add_child add_sibling add_to_group add_user_signal atr atr_n call call_deferred
    call_deferred_thread_group call_thread_safe callv can_auto_translate can_process
    can_translate_messages cancel_free connect copy_from_resource create_tween disconnect duplicate
    duplicate_deep emit_changed emit_signal find_child find_parent free generate_scene_unique_id get
    get_accessibility_element get_auto_translate_mode get_child get_child_count get_class
    get_editor_description get_id_for_path get_index get_indexed get_instance_id
    get_last_exclusive_window get_local_scene get_meta get_method_argument_count get_multiplayer
    get_multiplayer_authority get_name get_node get_node_and_resource get_node_or_null
    get_node_rpc_config get_owner get_parent get_path get_path_to get_physics_interpolation_mode
    get_physics_process_delta_time get_physics_process_priority get_process_delta_time
    get_process_mode get_process_priority get_process_thread_group get_process_thread_group_order
    get_rid get_scene_file_path get_scene_instance_load_placeholder get_scene_unique_id get_script
    get_translation_domain get_tree get_tree_string get_tree_string_pretty get_viewport get_window
    has_connections has_meta has_method has_node has_node_and_resource has_signal has_user_signal
    is_ancestor_of is_blocking_signals is_built_in is_class is_connected is_displayed_folded
    is_editable_instance is_greater_than is_in_group is_inside_tree is_local_to_scene
    is_multiplayer_authority is_node_ready is_part_of_edited_scene is_physics_interpolated
    is_physics_interpolated_and_enabled is_physics_processing is_physics_processing_internal
    is_processing is_processing_input is_processing_internal is_processing_shortcut_input
    is_processing_unhandled_input is_processing_unhandled_key_input is_queued_for_deletion
    is_unique_name_in_owner move_child new notification notify_deferred_thread_group
    notify_property_list_changed notify_thread_safe print_orphan_nodes print_tree print_tree_pretty
    propagate_call propagate_notification property_can_revert property_get_revert
    queue_accessibility_update queue_free remove_child remove_from_group remove_meta
    remove_user_signal reparent replace_by request_ready reset_physics_interpolation reset_state rpc
    rpc_config rpc_id set set_auto_translate_mode set_block_signals set_deferred
    set_deferred_thread_group set_display_folded set_editable_instance set_editor_description
    set_id_for_path set_indexed set_local_to_scene set_message_translation set_meta
    set_multiplayer_authority set_name set_owner set_path set_path_cache
    set_physics_interpolation_mode set_physics_process set_physics_process_internal
    set_physics_process_priority set_process set_process_input set_process_internal set_process_mode
    set_process_priority set_process_shortcut_input set_process_thread_group
    set_process_thread_group_order set_process_thread_messages set_process_unhandled_input
    set_process_unhandled_key_input set_scene_file_path set_scene_instance_load_placeholder
    set_scene_unique_id set_script set_thread_safe set_translation_domain
    set_translation_domain_inherited set_unique_name_in_owner setup_local_to_scene take_over_path
    to_string tr tr_n update_configuration_warnings
    """.split()
)
